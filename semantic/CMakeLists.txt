sasl_stage(semantic
  builder.cpp builtin_matching.cpp builtin_reference.cpp builtin_table.cpp check_braces.cpp
  check_builtins.cpp check_calls.cpp check_declarations.cpp check_expressions.cpp
  check_functions.cpp check_names.cpp check_operators.cpp check_statements.cpp check_types.cpp
  conversions.cpp divisions.cpp formula.cpp literals.cpp mixed_signs.cpp numeric_expansions.cpp
  runtime_expansions.cpp scopes.cpp
  slips/effects.cpp slips/lost_writes.cpp slips/operators.cpp slips/values.cpp)
target_link_libraries(sasl-semantic PUBLIC sasl-grammar sasl-vm)
sasl_as_one_unit(sasl-semantic)
# g++ 12 imagines a small_vector that is larger than its own storage, yet still inside it.
target_compile_options(sasl-semantic PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread>)
