// ExprTk over columns. It takes minutes to compile, so the suite makes it a library once.
#if __has_include(<exprtk.hpp>)

#define exprtk_disable_string_capabilities
#define exprtk_disable_rtl_io
#define exprtk_disable_rtl_io_file
#define exprtk_disable_rtl_vecops
#include <exprtk.hpp>

#include <memory>

namespace {

struct Formula {
    double a = 0;
    double b = 0;
    exprtk::symbol_table<double> symbols;
    exprtk::expression<double> expression;
};

} // namespace

// Null if the text is wrong. The formula lasts as long as the process.
extern "C" void* compile_formula(const char* text) {
    auto formula = std::make_unique<Formula>();
    formula->symbols.add_variable("a", formula->a);
    formula->symbols.add_variable("b", formula->b);
    formula->expression.register_symbol_table(formula->symbols);
    return exprtk::parser<double>().compile(text, formula->expression) ? formula.release()
                                                                       : nullptr;
}

extern "C" void map_formula(void* compiled, double* output, const double* a, const double* b,
                            std::size_t rows) {
    Formula& formula = *static_cast<Formula*>(compiled);
    for (std::size_t row = 0; row < rows; ++row) {
        formula.a = a[row];
        formula.b = b[row];
        output[row] = formula.expression.value();
    }
}

#endif
