// Which storage an expression may change or look at.
//
// The language copies its arguments and operands. The code generator passes an address or borrows a
// reference instead whenever no one could tell, and this is how it knows.
#pragma once

#include "semantic/builder.hpp"

#include <bitset>
#include <vector>

namespace sasl::codegen {

using semantic::Kind;
using semantic::Value;

// A set of variables and of list types: a list may have many names, so all lists of one type count
// as one. Past a few hundred, some share a bit, which can cost a copy but never a result.
using Storage = std::bitset<512>;

inline bool overlap(const Storage& a, const Storage& b) {
    return (a & b).any();
}

// A variable, or a part or an element of something.
inline bool is_place(Value value) {
    return value->kind >= Kind::variable && value->kind <= Kind::appended;
}

class Effects {
public:
    explicit Effects(const semantic::Program& program) : program_(program) {}

    // All that must stay as it is for this place to keep its address and its value.
    Storage footprint(Value place);
    // What an assignment to this place changes.
    Storage written_by_assigning(Value place);
    // What evaluating this expression may change.
    Storage changes(Value expression);

    struct Summary {
        Storage writes;
        Storage touches; // reads or writes
    };
    // What a call may do to globals and lists, apart from evaluating and passing its arguments.
    Summary of_callee(Value call);

private:
    std::size_t bit_of(const semantic::Variable& variable);
    static std::size_t bit_of_list(const vm::Type& list);
    void add_own_writes(Value node, Storage& writes);
    void add_own_reads(Value node, Storage& reads);
    void summarise_functions();
    void summarise(std::uint32_t function, std::vector<std::vector<std::uint32_t>>& callers);

    const semantic::Program& program_;
    std::vector<std::uint16_t> bits_; // by a variable's number, or 0 if it has none yet
    std::array<std::size_t, 4> bits_given_{};
    std::vector<Summary> summaries_; // made when first needed, as scalar code never needs them
    std::vector<Value> pending_;
};

} // namespace sasl::codegen
