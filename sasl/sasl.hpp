// All of SASL's C++ interface. docs/embedding.md is its guide.
#pragma once

#include "sasl/compiler.hpp"
#include "sasl/instance.hpp"
#include "sasl/toml.hpp"

namespace sasl {

// Compiles and runs a script, and gives its last expression.
template <class Result>
Result eval(std::string_view source, const Inputs& inputs = {}, const Options& options = {}) {
    return Compiler().eval<Result>(source, inputs, options);
}

// A script as a function of the inputs with these names.
template <class Signature>
Function<Signature> formula(std::string_view source, const std::vector<std::string>& parameters,
                            const Options& options = {}) {
    return Compiler().formula<Signature>(source, parameters, options);
}

} // namespace sasl
