find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

foreach(topic data scripts)
  add_test(NAME hostile-${topic}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${topic}.py)
  set_property(TEST hostile-${topic} PROPERTY ENVIRONMENT SASL=$<TARGET_FILE:sasl-command>
    SASL_LLVM=$<BOOL:${SASL_LLVM}> PYTHONPATH=${PROJECT_SOURCE_DIR}/test/command)
endforeach()
