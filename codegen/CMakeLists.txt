sasl_stage(codegen
  effects.cpp emitter.cpp lower_assignments.cpp lower_calls.cpp lower_conditions.cpp
  lower_expressions.cpp lower_functions.cpp lower_places.cpp lower_statements.cpp
  lower_variables.cpp metering.cpp)
target_link_libraries(sasl-codegen PUBLIC sasl-semantic)
sasl_as_one_unit(sasl-codegen)

if(SASL_LLVM)
  add_subdirectory(llvm)
endif()
