find_package(Python3 REQUIRED COMPONENTS Interpreter)

foreach(part cells command)
  add_test(NAME map-${part}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/map_${part}.py)
  set_tests_properties(map-${part} PROPERTIES ENVIRONMENT
    "SASL=$<TARGET_FILE:sasl-command>;SASL_LLVM=$<BOOL:${SASL_LLVM}>")
endforeach()
