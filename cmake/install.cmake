# The core, the public headers, and the files for `find_package(fieldcast)`.
include(CMakePackageConfigHelpers)

install(TARGETS fieldcast EXPORT fieldcast)
install(DIRECTORY include/fieldcast TYPE INCLUDE)
# The public headers use this one. It stays out of the way of any other copy in the prefix.
install(DIRECTORY third_party/nlohmann_json/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/fieldcast/third_party)
target_include_directories(fieldcast INTERFACE
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/fieldcast/third_party>)
target_compile_features(fieldcast INTERFACE cxx_std_20)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/fieldcast)
install(EXPORT fieldcast NAMESPACE fieldcast:: FILE fieldcast-targets.cmake DESTINATION ${package_folder})
configure_package_config_file(cmake/fieldcast-config.cmake.in fieldcast-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(fieldcast-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/fieldcast-config.cmake ${PROJECT_BINARY_DIR}/fieldcast-config-version.cmake
  DESTINATION ${package_folder})

file(GLOB licences RELATIVE ${PROJECT_SOURCE_DIR} LICENSE third_party/*/LICENSE* third_party/*/COPYING)
foreach(licence ${licences})
  cmake_path(GET licence PARENT_PATH folder)
  install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/${folder})
endforeach()
