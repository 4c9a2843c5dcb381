# A LibTorch with CUDA brings the CUDA sources into the core. It also enables the language, and takes the architectures
# from TORCH_CUDA_ARCH_LIST or else from the machine's cards.
file(GLOB cuda_kernel_sources CONFIGURE_DEPENDS src/ops/cuda/*.cu)
file(GLOB cuda_host_sources CONFIGURE_DEPENDS src/ops/cuda/*.cpp)

if(TARGET torch_cuda)
  add_library(fieldcast_cuda_kernels OBJECT ${cuda_kernel_sources})
  target_include_directories(fieldcast_cuda_kernels PRIVATE src)
  set_target_properties(fieldcast_cuda_kernels PROPERTIES CUDA_STANDARD 20)
  target_sources(fieldcast PRIVATE ${cuda_host_sources} $<TARGET_OBJECTS:fieldcast_cuda_kernels>)
  target_compile_definitions(fieldcast PUBLIC FIELDCAST_CUDA)
  # PyPI's torch keeps the NCCL that it loads beside itself.
  find_path(NCCL_INCLUDE_DIR nccl.h HINTS ${TORCH_INSTALL_PREFIX}/../nvidia/nccl/include ${CUDAToolkit_INCLUDE_DIRS})
  find_library(NCCL_LIBRARY NAMES libnccl.so.2 nccl
    HINTS ${TORCH_INSTALL_PREFIX}/../nvidia/nccl/lib ${CUDAToolkit_LIBRARY_DIR})
  if(NCCL_INCLUDE_DIR AND NCCL_LIBRARY)
    target_sources(fieldcast PRIVATE src/mpi/cuda/nccl.cpp)
    target_include_directories(fieldcast SYSTEM PRIVATE ${NCCL_INCLUDE_DIR})
    target_link_libraries(fieldcast PRIVATE ${NCCL_LIBRARY})
    target_compile_definitions(fieldcast PUBLIC FIELDCAST_WITH_NCCL)
  endif()
  add_custom_target(check_cuda DEPENDS fieldcast)
  return()
endif()

# With any other LibTorch, `check_cuda` compiles them and links nothing.
find_package(CUDAToolkit 12 QUIET)
if(NOT CUDAToolkit_FOUND)
  add_custom_target(check_cuda COMMAND ${CMAKE_COMMAND} -E echo "No nvcc 12 or later: the CUDA sources are not compiled")
  return()
endif()

add_library(fieldcast_cuda_host OBJECT EXCLUDE_FROM_ALL ${cuda_host_sources})
target_link_libraries(fieldcast_cuda_host PRIVATE fieldcast)
target_include_directories(fieldcast_cuda_host SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_compile_definitions(fieldcast_cuda_host PRIVATE C10_CUDA_NO_CMAKE_CONFIGURE_FILE)
find_path(NCCL_INCLUDE_DIR nccl.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
if(NCCL_INCLUDE_DIR)
  target_sources(fieldcast_cuda_host PRIVATE src/mpi/cuda/nccl.cpp)
  target_include_directories(fieldcast_cuda_host SYSTEM PRIVATE ${NCCL_INCLUDE_DIR})
endif()
foreach(source ${cuda_kernel_sources})
  cmake_path(GET source FILENAME name)
  add_custom_command(OUTPUT ${name}.o DEPENDS ${source} DEPFILE ${name}.d
    COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -std=c++20 --expt-relaxed-constexpr -Werror all-warnings
      -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90
      -I${PROJECT_SOURCE_DIR}/src -MD -MF ${name}.d -c ${source} -o ${name}.o
    COMMENT "Compiling ${name} for sm_80 and sm_90")
  list(APPEND checked_objects ${name}.o)
endforeach()
add_custom_target(check_cuda DEPENDS ${checked_objects})
add_dependencies(check_cuda fieldcast_cuda_host)
