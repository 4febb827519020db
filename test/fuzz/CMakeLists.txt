# Every build knows these targets, so that the linter reads them; only libFuzzer's can link them.
if(NOT SASL_SANITIZE MATCHES fuzzer)
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

add_library(sasl-fuzz-support STATIC trial.cpp words.cpp)
target_link_libraries(sasl-fuzz-support PUBLIC sasl-test-support)

add_executable(fuzz-write-seeds write_seeds.cpp)
target_link_libraries(fuzz-write-seeds PRIVATE sasl-fuzz-support)

foreach(name script engines toml)
  add_executable(fuzz-${name} fuzz_${name}.cpp)
  target_link_libraries(fuzz-${name} PRIVATE sasl-fuzz-support)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endforeach()

add_library(sasl-fuzz-mutator OBJECT mutator.cpp)
target_link_libraries(fuzz-script PRIVATE sasl-fuzz-mutator)
target_link_libraries(fuzz-engines PRIVATE sasl-fuzz-mutator)
