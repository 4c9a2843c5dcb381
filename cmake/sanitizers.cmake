# AddressSanitizer and UBSan in all our code, with the coverage that libFuzzer needs. This takes Clang.
option(FIELDCAST_SANITIZE "Build with sanitizers, and with the fuzzer" OFF)
if(FIELDCAST_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/fuzz/guides.txt
    -gline-tables-only -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

# Without the sanitizers there is only an object, so that the linter knows its flags.
function(fieldcast_add_fuzzer)
  if(FIELDCAST_SANITIZE)
    fieldcast_add_tool(fuzz tests/fuzz/parsers.cpp)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz OBJECT EXCLUDE_FROM_ALL tests/fuzz/parsers.cpp)
    fieldcast_precompile(fuzz)
  endif()
  target_link_libraries(fuzz PRIVATE fieldcast_io)
endfunction()
