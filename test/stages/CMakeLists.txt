sasl_test(stages codegen.cpp columns.cpp diagnostics.cpp layers.cpp semantic.cpp vm.cpp)
