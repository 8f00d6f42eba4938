# Stops at configure time, where an old compiler would otherwise fail deep inside a header. Clang
# serves for linting and fuzzing, on GCC 16's standard library.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Spinodal needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is GCC "
                      "${CMAKE_CXX_COMPILER_VERSION}. Name a newer one in CXX, and configure with "
                      "--fresh. conda-forge has it, as gxx.")
endif()
