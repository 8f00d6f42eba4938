if(CMAKE_BUILD_TYPE STREQUAL "SanitizeThreads")
  add_subdirectory(threads)
  return()
endif()

find_package(Catch2 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(spinodal_tests ${test_sources})
target_include_directories(spinodal_tests PRIVATE .)
target_link_libraries(spinodal_tests PRIVATE spinodal_commands Catch2::Catch2WithMain PkgConfig::igraph
  hwy::hwy)
target_compile_definitions(spinodal_tests PRIVATE
  SPINODAL_PROGRAM_FOLDER="$<TARGET_FILE_DIR:spinodal>"
  SPINODAL_DATA_FOLDER="${PROJECT_SOURCE_DIR}/data"
  SPINODAL_PLAN_FOLDER="${PROJECT_SOURCE_DIR}/tools/plans"
  SPINODAL_STORED_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/stored"
  SPINODAL_VISIT_PAGE="${CMAKE_CURRENT_SOURCE_DIR}/report/visit.html")
add_dependencies(spinodal_tests spinodal)
spinodal_optimise_lightly(spinodal_tests)
spinodal_batch_sources()

include(Catch)
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  # These judge answers over many trials, which takes minutes here. Quicker tests run the same code.
  set(selection TEST_SPEC ~[slow]~[.])
endif()
catch_discover_tests(spinodal_tests ${selection} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")

# Without MPI, CTest lists this among the tests that did not run.
add_test(NAME mpirun COMMAND spinodal_tests [mpirun])
set_tests_properties(mpirun PROPERTIES TIMEOUT 300 ENVIRONMENT MPIEXEC=${MPIEXEC_EXECUTABLE})
if(NOT TARGET spinodal_mpi OR NOT MPIEXEC_EXECUTABLE)
  set_tests_properties(mpirun PROPERTIES DISABLED ON)
endif()

# These use the product as it is delivered, which is a release build.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/run.sh tree ${PROJECT_BINARY_DIR})
  set_property(TEST install PROPERTY ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
  find_package(Python 3.10 COMPONENTS Interpreter)
  if(Python_FOUND)
    file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ../README.md ../docs/*.md)
    list(REMOVE_ITEM pages docs/benchmarks.md)
    add_test(NAME run_examples.py
             COMMAND Python::Interpreter -B -m doctest ${CMAKE_CURRENT_SOURCE_DIR}/docs/run_examples.py)
    foreach(page IN LISTS pages)
      add_test(NAME ${page} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_EXPAND_LISTS
               COMMAND Python::Interpreter tests/docs/run_examples.py $<TARGET_FILE:spinodal> ${page}
                       $<$<BOOL:${SPINODAL_PYTHON}>:${PROJECT_BINARY_DIR}/python>)
    endforeach()
  endif()
endif()
