find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME map-command COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/map_command.py)
set_tests_properties(map-command PROPERTIES ENVIRONMENT
  "SASL=$<TARGET_FILE:sasl-command>;SASL_LLVM=$<BOOL:${SASL_LLVM}>")
