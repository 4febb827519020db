// The values that come with a script to be compiled: they declare names, and start its instances.
#pragma once

#include "lexer/name_hash.hpp"
#include "sasl/program/program_state.hpp"
#include "semantic/check.hpp"

#include <unordered_map>

namespace sasl::internal {

class GivenInputs {
public:
    // They must outlive this.
    explicit GivenInputs(const Inputs& inputs);

    [[nodiscard]] bool has(std::string_view name) const { return latest_.contains(name); }
    // This must outlive the environment's use.
    void declare_in(semantic::Environment& environment) const;
    // Makes them the values that each instance starts with.
    void store_in(ProgramState& program) const;

private:
    const Inputs& inputs_;
    std::unordered_map<std::string_view, const Value*, lexer::NameHash> latest_;
};

} // namespace sasl::internal
