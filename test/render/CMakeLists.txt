find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME render-command
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/render_command.py)
set_tests_properties(render-command PROPERTIES ENVIRONMENT
  "SASL=$<TARGET_FILE:sasl-command>;SASL_LLVM=$<BOOL:${SASL_LLVM}>;PYTHONPATH=${PROJECT_SOURCE_DIR}/test/map")
