cmake_minimum_required(VERSION 3.26)
project(fieldcast VERSION 0.1.0 LANGUAGES C CXX)

option(FIELDCAST_SIMD "Fused CPU kernels (Highway); without them the plain ATen forms run" ON)
option(FIELDCAST_PROGRAM "File formats, plots and the command line; without them, only the core" ON)
option(FIELDCAST_PYTHON "The Python module, for the interpreter in Python_EXECUTABLE" OFF)
set(FIELDCAST_GOOGLETEST "" CACHE PATH "GoogleTest's sources, for a machine that has no package of it")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(FIELDCAST_OUTPUT "${CMAKE_BINARY_DIR}" CACHE PATH "Where bin/ and lib/ go")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${FIELDCAST_OUTPUT}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${FIELDCAST_OUTPUT}/lib")
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries go under the prefix")
include(GNUInstallDirs)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")

# Outside the kernels the time goes to LibTorch, and -O1 builds in two thirds of the time.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wno-missing-field-initializers>")

include(cmake/sanitizers.cmake)

include(cmake/torch.cmake)
find_package(OpenMP REQUIRED COMPONENTS CXX)

# The core: `jobs` and all under it.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS
  src/base/*.cpp src/data/*.cpp src/train/*.cpp src/baselines/*.cpp src/marble/*.cpp src/omnifield/*.cpp
  src/simulate/*.cpp src/jobs/*.cpp src/embed/*.cpp src/frontend/*.cpp src/report/html/*.cpp)
file(GLOB operator_sources CONFIGURE_DEPENDS src/ops/*.cpp)
add_library(fieldcast SHARED ${core_sources} ${operator_sources})
target_include_directories(fieldcast PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_SOURCE_DIR}/src>")
# These come before LibTorch's folders, which may hold another fmt.
foreach(name fmt nanoflann nlohmann_json)
  target_include_directories(fieldcast SYSTEM PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/third_party/${name}/include>)
endforeach()
target_link_libraries(fieldcast PUBLIC torch $<BUILD_INTERFACE:OpenMP::OpenMP_CXX> PRIVATE ${CMAKE_DL_LIBS})

# The report's page is part of the core, since it needs no library. The pictures of `fieldcast_report` need cairo.
file(GLOB page_parts CONFIGURE_DEPENDS src/report/html/*.html src/report/html/*.css src/report/html/*.js)
set(page_source ${PROJECT_BINARY_DIR}/page_template.cpp)
add_custom_command(OUTPUT ${page_source} DEPENDS ${page_parts} cmake/embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/src/report/html -DOUTPUT=${page_source}
    -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
target_sources(fieldcast PRIVATE ${page_source})
set_source_files_properties(${page_source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# These hold the loops over stations and their neighbours.
set_source_files_properties(src/data/neighbours.cpp src/data/stations/series.cpp src/baselines/site_kriging.cpp
  src/jobs/stations/evidence.cpp src/jobs/stations/climate.cpp src/jobs/stations/answers.cpp
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-O3;-fno-semantic-interposition")

# All targets share one precompiled header. GCC accepts it only if they share their flags and macros too.
if(SKBUILD)  # pip builds in a new folder each time, and an absolute name would defeat ccache
  target_precompile_headers(fieldcast PRIVATE [["base/precompiled.h"]])
else()
  target_precompile_headers(fieldcast PRIVATE src/base/precompiled.h)
endif()
set_target_properties(fieldcast PROPERTIES DEFINE_SYMBOL "")
function(fieldcast_precompile target)
  target_precompile_headers(${target} REUSE_FROM fieldcast)
  set_target_properties(${target} PROPERTIES DEFINE_SYMBOL "")
endfunction()

if(FIELDCAST_SIMD)
  # Vectors of unknown length cannot sit in arrays, and further x86 variants would only lengthen the build.
  add_library(fieldcast_simd INTERFACE)
  target_include_directories(fieldcast_simd SYSTEM INTERFACE third_party/highway)
  set(disabled "HWY_ALL_SVE|HWY_RVV|HWY_SSSE3|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
    string(APPEND disabled "|HWY_AVX3")  # Highway 1.3 asks for `evex512`, which this Clang no longer knows
  endif()
  target_compile_definitions(fieldcast_simd INTERFACE HWY_STATIC_DEFINE "HWY_DISABLED_TARGETS=(${disabled})")
  file(GLOB cpu_sources CONFIGURE_DEPENDS src/ops/cpu/*.cpp)
  file(GLOB kernel_sources CONFIGURE_DEPENDS src/ops/cpu/*_kernels.cpp)
  list(REMOVE_ITEM cpu_sources ${kernel_sources})
  file(GLOB highway_sources third_party/highway/hwy/*.cc)
  add_library(fieldcast_kernels OBJECT ${kernel_sources} ${highway_sources})
  target_include_directories(fieldcast_kernels PRIVATE src)
  target_link_libraries(fieldcast_kernels PRIVATE fieldcast_simd)
  target_compile_options(fieldcast_kernels PRIVATE -O2 -fno-semantic-interposition)
  target_sources(fieldcast PRIVATE ${cpu_sources} $<TARGET_OBJECTS:fieldcast_kernels>)
  target_compile_definitions(fieldcast PUBLIC FIELDCAST_SIMD)
endif()

include(cmake/cuda.cmake)

# `make` leaves the rest out, and `make test` and `make bench` ask for them. The flag matches the precompiled header's.
function(fieldcast_add_tool target)
  add_executable(${target} EXCLUDE_FROM_ALL ${ARGN})
  target_compile_options(${target} PRIVATE -fPIC)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  fieldcast_precompile(${target})
endfunction()

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
foreach(source ${bench_sources})
  cmake_path(GET source STEM name)
  fieldcast_add_tool(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE fieldcast)
endforeach()

if(FIELDCAST_GOOGLETEST)
  add_subdirectory(${FIELDCAST_GOOGLETEST} googletest EXCLUDE_FROM_ALL SYSTEM)
else()
  find_package(GTest)
endif()
if(TARGET GTest::gmock_main)
  file(GLOB test_sources CONFIGURE_DEPENDS tests/unit/*.cpp)
  foreach(source ${test_sources})
    file(STRINGS ${source} needs_program REGEX "#include \"(fieldcast/(files|plot)\\.h|golden\\.h|io/|report/)")
    if(needs_program AND NOT FIELDCAST_PROGRAM)
      list(REMOVE_ITEM test_sources ${source})
    endif()
  endforeach()
  fieldcast_add_tool(unit_tests ${test_sources})
  target_link_libraries(unit_tests PRIVATE
    fieldcast GTest::gmock_main $<TARGET_NAME_IF_EXISTS:fieldcast_io> $<TARGET_NAME_IF_EXISTS:fieldcast_simd>)
endif()

if(FIELDCAST_PYTHON)
  add_subdirectory(python)
endif()
if(NOT SKBUILD)
  include(cmake/install.cmake)
endif()

if(NOT FIELDCAST_PROGRAM)
  return()
endif()

# Their package files would also demand the headers of all that these libraries use inside.
function(fieldcast_find_library name header)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} REQUIRED)
  add_library(found::${name} UNKNOWN IMPORTED)
  set_target_properties(found::${name} PROPERTIES
    IMPORTED_LOCATION ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()
fieldcast_find_library(netcdf netcdf.h)
fieldcast_find_library(hdf5 hdf5.h)
fieldcast_find_library(hdf5_hl hdf5_hl.h)
fieldcast_find_library(matio matio.h)
fieldcast_find_library(zip zip.h)
fieldcast_find_library(arrow arrow/table.h)
fieldcast_find_library(parquet parquet/arrow/reader.h)
fieldcast_find_library(cairo cairo.h)
find_package(CLI11 REQUIRED)
find_package(indicators REQUIRED)

# Meshes are a module of their own, so that VTK loads only when one is used. Its package file would demand Qt and Python.
set(FIELDCAST_VTK_VERSION 9.7 CACHE STRING "The version in the names of VTK's libraries and folder of headers")
find_path(VTK_INCLUDE_DIR vtkDataSet.h PATH_SUFFIXES vtk-${FIELDCAST_VTK_VERSION} REQUIRED)
file(GLOB vtk_sources CONFIGURE_DEPENDS src/io/vtk/*.cpp)
add_library(fieldcast_vtk MODULE ${vtk_sources})
target_include_directories(fieldcast_vtk PRIVATE include src)
target_include_directories(fieldcast_vtk SYSTEM PRIVATE ${VTK_INCLUDE_DIR})
foreach(part CommonCore CommonDataModel CommonExecutionModel FiltersCore FiltersVerdict IOCore IOGeometry IOLegacy IOXML
    IOXMLParser sys)
  find_library(vtk${part}_LIBRARY vtk${part}-${FIELDCAST_VTK_VERSION} REQUIRED)
  target_link_libraries(fieldcast_vtk PRIVATE ${vtk${part}_LIBRARY})
endforeach()

file(GLOB io_sources CONFIGURE_DEPENDS src/io/*.cpp)
add_library(fieldcast_io SHARED ${io_sources})
target_link_libraries(fieldcast_io PUBLIC fieldcast
  PRIVATE found::netcdf found::hdf5 found::hdf5_hl found::matio found::zip found::arrow found::parquet ${CMAKE_DL_LIBS})
add_dependencies(fieldcast_io fieldcast_vtk)
# This holds the loop over the cells of a table.
set_source_files_properties(src/io/csv_rows.cpp
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-O3;-fno-semantic-interposition")
fieldcast_precompile(fieldcast_io)
fieldcast_add_fuzzer()

file(GLOB report_sources CONFIGURE_DEPENDS src/report/*.cpp)
add_library(fieldcast_report SHARED ${report_sources})
target_link_libraries(fieldcast_report PUBLIC fieldcast PRIVATE found::cairo)
fieldcast_precompile(fieldcast_report)

file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER command_sources EXCLUDE REGEX "/main.cpp$")
add_library(fieldcast_commands MODULE ${command_sources})
target_link_libraries(fieldcast_commands PRIVATE fieldcast_io fieldcast_report indicators::indicators)
fieldcast_precompile(fieldcast_commands)

add_executable(fieldcast_program cli/main.cpp)
set_target_properties(fieldcast_program PROPERTIES OUTPUT_NAME fieldcast BUILD_RPATH "$ORIGIN/../lib")
target_include_directories(fieldcast_program PRIVATE src)
target_link_libraries(fieldcast_program PRIVATE CLI11::CLI11 ${CMAKE_DL_LIBS})
target_compile_definitions(fieldcast_program PRIVATE
  FIELDCAST_VERSION="${PROJECT_VERSION}" FIELDCAST_COMMANDS_MODULE="$<TARGET_FILE_NAME:fieldcast_commands>")
add_dependencies(fieldcast_program fieldcast_commands)

include(cmake/mpi.cmake)

set_target_properties(fieldcast_io PROPERTIES EXPORT_NAME files)
set_target_properties(fieldcast_report PROPERTIES EXPORT_NAME plot)
install(TARGETS fieldcast_io fieldcast_report EXPORT fieldcast)
install(TARGETS fieldcast_program fieldcast_commands fieldcast_vtk LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
