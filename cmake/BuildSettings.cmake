# How every target is compiled.

option(SPINODAL_WERROR "Treat warnings as errors" OFF)
option(SPINODAL_QUICK_BUILD "Spend less processor time on a release build, which then runs slower" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion)
if(SPINODAL_WERROR)
  add_compile_options(-Werror)
endif()

if(SPINODAL_QUICK_BUILD)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
endif()

# Assertions stay on, and optimisation is light so that the build is quick.
if(CMAKE_BUILD_TYPE MATCHES "^Sanitize")
  if(CMAKE_BUILD_TYPE STREQUAL "SanitizeThreads")
    set(sanitizers -fsanitize=thread)
  else()
    # The checks on every use of a pointer take a third of the build, and mostly find what the
    # address sanitizer does.
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all
                   -fno-sanitize=alignment,null,object-size,pointer-overflow,vptr)
  endif()
  add_compile_options(${sanitizers} -Og -g1 -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS SPINODAL_SANITIZED)
  add_link_options(${sanitizers})
else()
  # The system's C++ runtime is often older than the compiler's, so each binary carries its own. A
  # module hides it from the program that loads it. libgcc stays shared: with one unwinder,
  # exceptions pass to and from libraries that use the system's runtime.
  add_link_options(-static-libstdc++
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,MODULE_LIBRARY>:LINKER:--exclude-libs=libstdc++.a>)
  # Arithmetic helpers that an older libgcc_s lacks come from the archive, which has no unwinder.
  string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -l:libstdc++.a -lgcc")
endif()

# Sources are compiled together, so that headers are parsed seldom. A compiler cache gains more from
# separate files, and would miss precompiled headers.
if(CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
else()
  option(SPINODAL_LARGE_UNITS "Compile a whole target as one unit, and not each folder" ON)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
  endif()
endif()
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC takes a source that another includes for a header.
  add_compile_options(-Wno-subobject-linkage)
endif()

# For code that no time is spent in: it builds in half the time.
function(spinodal_optimise_lightly)
  foreach(target IN LISTS ARGN)
    set(level -O1)
    # The oracles of the tests would lose more time than the compiler gains.
    if(SPINODAL_QUICK_BUILD AND NOT target STREQUAL "spinodal_tests")
      set(level -O0)
    endif()
    # The address sanitizer's checks compile sooner as calls.
    target_compile_options(${target} PRIVATE $<IF:$<CONFIG:Release>,${level},-O0>
      $<$<AND:$<CONFIG:Sanitize>,$<CXX_COMPILER_ID:GNU>>:--param=asan-instrumentation-with-call-threshold=0>)
  endforeach()
endfunction()

# Makes the units of the targets of the calling CMakeLists.txt. In a release build the named ones
# have a unit for each folder, which keeps all cores busy, and share the standard headers precompiled.
function(spinodal_batch_sources)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    set(by_folder OFF)
    if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT SPINODAL_QUICK_BUILD AND target IN_LIST ARGN)
      set(by_folder ON)
      target_precompile_headers(${target} PRIVATE <algorithm> <atomic> <chrono> <cmath> <format>
        <functional> <map> <memory> <mutex> <numeric> <optional> <ranges> <span> <string> <vector>)
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME name)
      if(SPINODAL_LARGE_UNITS AND NOT by_folder)
        set(name ${target})
      endif()
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP "in_${name}")
    endforeach()
  endforeach()
endfunction()
