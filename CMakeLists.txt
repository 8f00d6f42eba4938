cmake_minimum_required(VERSION 4.4)
project(spinodal VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Community detection by minimising the Potts Hamiltonian")

option(SPINODAL_TESTS "Build the test suite" ${PROJECT_IS_TOP_LEVEL})
option(SPINODAL_PYTHON "Build the Python module" OFF)
option(SPINODAL_FUZZ "Build the libFuzzer target, with Clang" OFF)

include(cmake/RequireCompiler.cmake)
include(cmake/BuildSettings.cmake)
include(cmake/ReportPage.cmake)

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS iostreams)
find_package(CLI11 CONFIG REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(EXPAT REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
# Debian's CMake package for igraph names libraries that it does not install.
pkg_check_modules(igraph REQUIRED IMPORTED_TARGET igraph>=0.10)
pkg_check_modules(clp REQUIRED IMPORTED_TARGET clp>=1.17)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

# Sets `variable` to the sources in the named folders of src/.
function(spinodal_sources variable)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# The solver library. It links neither igraph nor Clp.
spinodal_sources(solver_sources text tasks graph model scores moves multilevel search cuts generate analysis)
add_library(spinodal_solver STATIC ${solver_sources})
add_library(spinodal::spinodal ALIAS spinodal_solver)
target_compile_features(spinodal_solver PUBLIC cxx_std_23)
target_include_directories(spinodal_solver PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_link_libraries(spinodal_solver PRIVATE
  $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:Eigen3::Eigen> hwy::hwy TBB::tbb)

# Proofs of how good a partition is, which need linear programs.
spinodal_sources(bound_sources bounds)
add_library(spinodal_bounds STATIC ${bound_sources})
add_library(spinodal::bounds ALIAS spinodal_bounds)
target_link_libraries(spinodal_bounds PUBLIC spinodal_solver PRIVATE PkgConfig::clp)
# GCC warns falsely of std::generator, when it inlines only one of its allocation functions.
target_compile_options(spinodal_bounds PRIVATE -Wno-mismatched-new-delete)

# Reading and writing files.
spinodal_sources(io_sources io)
add_library(spinodal_io STATIC ${io_sources})
target_link_libraries(spinodal_io PUBLIC spinodal_solver
  PRIVATE Boost::iostreams EXPAT::EXPAT Iconv::Iconv PkgConfig::utf8proc PkgConfig::zstd TBB::tbb
          ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# Everything that needs igraph.
spinodal_sources(toolkit_sources igraph bench)
add_library(spinodal_toolkit STATIC ${toolkit_sources})
target_link_libraries(spinodal_toolkit PUBLIC spinodal_io PRIVATE PkgConfig::igraph)
target_link_libraries(spinodal_toolkit PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
target_compile_definitions(spinodal_toolkit PRIVATE SPINODAL_VERSION="${PROJECT_VERSION}")

# The commands, as functions from options to outcomes.
spinodal_sources(command_sources report frontend commands)
add_library(spinodal_commands STATIC ${command_sources})
spinodal_embed_report_page(spinodal_commands)
target_compile_definitions(spinodal_commands PRIVATE SPINODAL_VERSION="${PROJECT_VERSION}")
target_link_libraries(spinodal_commands
  PUBLIC spinodal_bounds spinodal_toolkit nlohmann_json::nlohmann_json PRIVATE Boost::headers)

spinodal_sources(program_sources cli)
add_executable(spinodal ${program_sources})
target_link_libraries(spinodal PRIVATE spinodal_commands CLI11::CLI11 ${CMAKE_DL_LIBS})
include(cmake/Mpi.cmake)

add_executable(spinodal_ablate EXCLUDE_FROM_ALL tools/ablate.cc)
target_link_libraries(spinodal_ablate PRIVATE spinodal_io)

spinodal_optimise_lightly(spinodal_toolkit spinodal_commands spinodal)
spinodal_batch_sources(spinodal_solver spinodal_io)
# Highway includes this file again for each instruction set.
set_source_files_properties(src/moves/dense/sweep.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(SPINODAL_FUZZ)
  add_subdirectory(tests/fuzz)
endif()

if(SPINODAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(SPINODAL_PYTHON)
  add_subdirectory(src/python)
endif()

if(NOT SKBUILD)
  include(cmake/Install.cmake)
endif()
