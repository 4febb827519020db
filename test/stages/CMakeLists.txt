sasl_test(stages codegen.cpp columns.cpp diagnostics.cpp formulas.cpp layers.cpp semantic.cpp vm.cpp)
