# MPI is a module of its own, which the program loads only under a launcher.
option(FIELDCAST_MPI "Training and predicting on several ranks" ON)
if(NOT FIELDCAST_MPI)
  return()
endif()

find_package(MPI REQUIRED COMPONENTS C)
add_library(fieldcast_mpi MODULE src/mpi/link.cpp)
target_include_directories(fieldcast_mpi PRIVATE src)
target_compile_definitions(fieldcast_mpi PRIVATE MPICH_SKIP_MPICXX OMPI_SKIP_MPICXX)
target_link_libraries(fieldcast_mpi PRIVATE MPI::MPI_C)
add_dependencies(fieldcast_program fieldcast_mpi)
install(TARGETS fieldcast_mpi LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

# The launcher must be that of the library. It looks for its helpers beside its own name, so a link would not do.
if(MPIEXEC_EXECUTABLE)
  file(GENERATE OUTPUT ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mpirun CONTENT "#!/bin/sh\nexec \"${MPIEXEC_EXECUTABLE}\" \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endif()
