sasl_test(property agreement.cpp counted_loops.cpp random_expressions.cpp random_statements.cpp)
