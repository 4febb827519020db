// Handlers for two steps in a row, which save the jump between them. There would be millions if
// every action met every other, so only those of some families do. `./dev pairs` counts which
// follow each other in the benchmarks and examples, and writes the list, pair_list.inc.
#include "vm/interpreter/pair_families.hpp"
#include "vm/row_named.hpp"

namespace sasl::vm::interpreter {
namespace {

consteval std::size_t operator""_family(const char* name, std::size_t length) {
    const auto names = std::apply(
        [](const auto&... each) { return std::array{Family{each.name, 0}...}; }, pairs::families);
    return row_named(names, {name, length});
}

template <std::size_t first, std::size_t second>
void pair_up(PairTable& table) {
    table.add(std::get<first>(pairs::families).actions, std::get<second>(pairs::families).actions);
}

PairTable make_table() {
    PairTable table;
#include "vm/interpreter/pair_list.inc"
    return table;
}

} // namespace

Handler pair_handler(Handler first, Handler second) {
    // Never destroyed, as a host may run scripts while it exits.
    static const PairTable& table = *new PairTable(make_table());
    return table.find(first, second);
}

} // namespace sasl::vm::interpreter
