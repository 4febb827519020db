// The values of variables between entries, when there is no instance to hold them.
//
// Each entry runs in an instance of its own. The variables that it uses trade bytes with its
// globals before it runs, and again afterwards. The lists and strings that they refer to stay where
// they are, and so stay shared: a heap only counts its objects, and any heap can free them.
#pragma once

#include "vm/context.hpp"

namespace sasl::session {

// What counts against the memory limit.
struct Footprint {
    std::size_t variables = 0;
    std::size_t objects = 0; // lists and strings
};

class KeptValue {
public:
    // It has no value until it has been on loan, or is assigned.
    KeptValue(Footprint& footprint, const vm::Type& value_type);
    KeptValue(const KeptValue&) = delete;
    KeptValue& operator=(const KeptValue&) = delete;
    ~KeptValue();

    void assign(vm::Heap& heap, const std::byte* value);

    const vm::Type& type;
    std::vector<std::byte> bytes;
    bool has_value = false;

private:
    Footprint& footprint_;
};

// One for each of a module's globals, or null for a global that does not last.
using KeptValues = std::vector<std::shared_ptr<KeptValue>>;

// While one lives the context has the values, and its memory limit counts the whole session. Throws
// a Fault, with nothing moved, if that is too much.
class Loan {
public:
    Loan(const KeptValues& values, Footprint& footprint, vm::Context& context);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();

private:
    void trade();

    const KeptValues& values_;
    Footprint& footprint_;
    vm::Context& context_;
    std::size_t absent_bytes_; // of the variables that the context has no room for
};

} // namespace sasl::session
