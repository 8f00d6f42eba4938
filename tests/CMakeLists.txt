find_package(Catch2 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(spinodal_tests ${test_sources})
target_include_directories(spinodal_tests PRIVATE .)
target_link_libraries(spinodal_tests PRIVATE spinodal_toolkit Catch2::Catch2WithMain fmt::fmt PkgConfig::igraph)
spinodal_batch_by_folder()

include(Catch)
catch_discover_tests(spinodal_tests)
