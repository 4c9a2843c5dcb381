# Defines the target `torch`, and for the Python module `torch_package`, the folder of the interpreter's torch.
if(FIELDCAST_PYTHON)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
  execute_process(COMMAND ${Python_EXECUTABLE} ${PROJECT_SOURCE_DIR}/packaging/users_torch.py
    OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  list(POP_FRONT found Torch_VERSION torch_package)
endif()

if(NOT SKBUILD)
  find_package(Torch 2.10 REQUIRED)
  return()
endif()

# A wheel uses the CPU part of any torch. The package file of PyPI's would demand a CUDA toolkit.
if(Torch_VERSION VERSION_LESS 2.10)
  message(FATAL_ERROR "fieldcast needs torch 2.10 or later, and ${torch_package} is ${Torch_VERSION}; upgrade it first")
endif()
find_path(TORCH_INCLUDE_DIR ATen/ATen.h HINTS ${torch_package}/include REQUIRED NO_CACHE)
add_library(torch INTERFACE IMPORTED)
target_include_directories(torch INTERFACE ${TORCH_INCLUDE_DIR} ${TORCH_INCLUDE_DIR}/torch/csrc/api/include)
target_link_libraries(torch INTERFACE ${torch_package}/lib/libtorch_cpu.so ${torch_package}/lib/libc10.so)
