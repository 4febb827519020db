sasl_test(property agreement.cpp random_expressions.cpp random_statements.cpp)
