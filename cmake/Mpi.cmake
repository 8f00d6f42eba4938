# The module that the program loads under mpirun. Nothing else links MPI or changes with it.

option(SPINODAL_MPI "Spread work over ranks, if MPI is installed" ON)

if(SPINODAL_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI 3 COMPONENTS CXX)
endif()

if(SPINODAL_MPI AND MPI_FOUND)
  add_library(spinodal_mpi MODULE src/mpi/mpi_ranks.cpp)
  set_target_properties(spinodal_mpi PROPERTIES PREFIX "" INSTALL_RPATH_USE_LINK_PATH ON)
  target_include_directories(spinodal_mpi PRIVATE src)
  target_link_libraries(spinodal_mpi PRIVATE MPI::MPI_CXX)
  add_dependencies(spinodal spinodal_mpi)
  # The program looks here, whatever the system calls its folder of libraries.
  if(SKBUILD)
    install(TARGETS spinodal_mpi DESTINATION ${SKBUILD_DATA_DIR}/lib/spinodal)
  else()
    install(TARGETS spinodal_mpi DESTINATION lib/spinodal COMPONENT mpi)
    # The .deb takes the other files only, and so does not depend on MPI.
    set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} Unspecified /)
  endif()
endif()
