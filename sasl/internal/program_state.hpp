// What a Program is a handle to.
#pragma once

#include "lexer/source.hpp"
#include "sasl/instance.hpp"
#include "vm/engine.hpp"

namespace sasl::internal {

class ProgramState {
public:
    explicit ProgramState(lexer::Source text) : source(std::move(text)) {}

    lexer::Source source;
    vm::Module module;
    std::vector<vm::HostFunction> hosts; // one for each of the module's imports
    std::vector<std::shared_ptr<void>> closures;
    std::vector<std::pair<std::uint32_t, Value>> initial_inputs; // by global
    std::size_t stack_needed = 0;
    // Safe to call from any thread. The engine lives as long as this does.
    std::function<const vm::Engine&(const Options&)> choose_engine;
};

} // namespace sasl::internal
