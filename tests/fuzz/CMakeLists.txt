# Needs Clang and -DSPINODAL_FUZZ=ON; docs/input.md has the commands.
target_compile_options(spinodal_io PRIVATE -fsanitize=fuzzer-no-link)
# Clang refuses headers that were precompiled without that option.
set_target_properties(spinodal_io PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
add_executable(read_fuzzer read_fuzzer.cc)
target_link_libraries(read_fuzzer PRIVATE spinodal_io)
target_link_options(read_fuzzer PRIVATE -fsanitize=fuzzer)
