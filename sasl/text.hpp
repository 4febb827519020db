// Names, numbers and messages, spelt as SASL spells them. docs/tooling.md is its guide.
#pragma once

#include "source/diagnostics.hpp"
#include "source/names.hpp"
#include "source/spelling.hpp"
#include "vm/number_text.hpp"

namespace sasl {

using source::byte_order_mark, source::without_byte_order_mark;
using source::continues_name, source::name_length, source::starts_name, source::without_backquotes;
using source::max_source_bytes, source::starts_character;

// The name as a script must write it: in backquotes, if it is a reserved word or no word at all.
std::string spell_name(std::string_view name);

// A number of any scalar type is held in Bits.
using vm::Bits, vm::from_bits, vm::to_bits;
using vm::longest_scalar_text, vm::parse_scalar, vm::scalar_text;

// As `print` would, in room for `longest_scalar_text` characters. Gives the end.
template <class Number>
char* write_number(Number number, char* first) {
    return vm::write_scalar_text(vm::scalar_of<Number>(), &number, first);
}

// Whether the double that was read from this text differs from it in a digit that was written
// before the point. `9007199254740993` does; `6.02e23` writes only three, and does not.
bool loses_digits(std::string_view text, double value);

using source::abbreviate, source::nearest;

// "; did you mean 'x'?" to end a message with, or nothing.
std::string suggestion(std::string_view name, std::span<const std::string_view> known);

} // namespace sasl
