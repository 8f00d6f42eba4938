# The SanitizeThreads build: the libraries on plain threads, and one program that works them.
get_target_property(sources spinodal_solver SOURCES)
list(FILTER sources EXCLUDE REGEX "/tasks/parallel\\.cpp$")
set_property(TARGET spinodal_solver PROPERTY SOURCES ${sources} ${CMAKE_CURRENT_SOURCE_DIR}/plain_threads.cc)

set_target_properties(spinodal_toolkit spinodal_commands spinodal PROPERTIES EXCLUDE_FROM_ALL ON)

add_executable(spinodal_workloads workloads.cc)
target_link_libraries(spinodal_workloads PRIVATE spinodal_io)
foreach(workload files solve constraints cheeger analyses planted-race)
  add_test(NAME threads/${workload} COMMAND spinodal_workloads ${workload})
  set_property(TEST threads/${workload} PROPERTY ENVIRONMENT TSAN_OPTIONS=halt_on_error=1)
endforeach()
set_property(TEST threads/planted-race PROPERTY PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race")
