sasl_test(syntax brackets.cpp grammar.cpp positions.cpp tokens.cpp tree.cpp walker.cpp)
