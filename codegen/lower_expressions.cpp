// Lowers expressions: onto the stack, into a place, or for their effects alone.
#include "codegen/lowering.hpp"
#include "semantic/simple_walk.hpp"

namespace sasl::codegen {
namespace {

bool is_call(Value value) {
    return value->kind == Kind::call || value->kind == Kind::call_host
           || value->kind == Kind::call_routine;
}

} // namespace

// A number's lanes, or a borrowed reference.
void Lowering::push(Value value) {
    at(value);
    if (value->is_constant()) return push_constant(value);
    switch (value->kind) {
    case Kind::variable:
    case Kind::member:
    case Kind::index:
    case Kind::element: return load(value);
    case Kind::operate:
    case Kind::shuffle: return push_operations(value);
    case Kind::previous: return push(assigned_);
    case Kind::text:
        return code_.emit(
            {.opcode = "text"_opcode, .index = static_cast<std::uint32_t>(value->value)});
    default: return value->type->is_numeric() ? push_number(value) : load(value);
    }
}

// The first operands of a long sum lead as deep as it is long, so they are followed in a loop.
void Lowering::push_operations(Value value) {
    Few<Value> chain;
    for (; value->kind == Kind::operate || value->kind == Kind::shuffle; value = value->operands[0])
        chain.push_back(value);
    push(value);
    for (; !chain.empty(); chain.pop_back()) {
        const Value link = chain.back();
        if (link->operands.size() > 1) push(link->operands[1]);
        at(link);
        const Type& operand = *(*link)[0].type;
        if (link->kind == Kind::operate)
            code_.emit({"operate"_opcode, operand.scalar, operand.lanes(),
                        static_cast<vm::Operation>(link->value)});
        else
            code_.emit({.opcode = "shuffle"_opcode,
                        .scalar = operand.scalar,
                        .lanes = link->type->lanes(),
                        .index = operand.lanes(),
                        .value = link->value});
    }
}

void Lowering::push_constant(Value constant) {
    const Type& type = *constant->type;
    for (std::uint8_t lane = 0; lane < type.lanes();) {
        const vm::Bits bits = constant->lane(lane);
        std::uint8_t repeats = 0;
        for (; lane < type.lanes() && constant->lane(lane) == bits; ++lane) ++repeats;
        code_.emit(
            {.opcode = "constant"_opcode, .scalar = type.scalar, .lanes = repeats, .value = bits});
    }
}

void Lowering::push_number(Value value) {
    const Type& type = *value->type;
    switch (value->kind) {
    case Kind::compose:
    case Kind::select:
    case Kind::length:
        for (const Value operand : value->operands) push(operand);
        at(value);
        if (value->kind == Kind::select) code_.emit({"select"_opcode, type.scalar, type.lanes()});
        if (value->kind == Kind::length) code_.emit({"length"_opcode});
        return;
    case Kind::byte:
        push(protect(value->operands[0], effects_.changes(value->operands[1])));
        push(value->operands[1]);
        at(value);
        return code_.emit({"byte"_opcode, (*value)[1].type->scalar});
    case Kind::sequence: return push(discard_all_but_last(value));
    case Kind::assign:
        if (const Value target = assign(value, true)) push(target);
        return;
    default:
        return is_call(value) && !returns_in_memory(value) ? call(value, nullptr) : load(value);
    }
}

// The place must be one that the value does not depend on, unless the value is a number.
void Lowering::initialise(Value place, Value value) {
    at(value);
    const auto set_to = [&](Value chosen) {
        return [this, place, chosen] { initialise(place, chosen); };
    };
    switch (value->kind) {
    case Kind::conditional:
        return choose(value->operands[0], set_to(value->operands[1]), set_to(value->operands[2]));
    case Kind::all_of:
    case Kind::any_of:
        return choose(value, set_to(build_.constant(true)), set_to(build_.constant(false)));
    case Kind::sequence: return initialise(place, discard_all_but_last(value));
    case Kind::concatenate:
        initialise(place, value->operands[0]);
        return concatenate(value->operands.view().subspan(1), place, value);
    default: break;
    }
    if (is_call(value) && returns_in_memory(value)) return call(value, place);
    if (value->type->is_numeric()) return copy(value, place);
    if (value->kind == Kind::compose) return initialise_parts(place, value);
    copy(value->kind == Kind::assign ? assign(value, true) : value, place);
}

// Long braces of constants become a table. One by one, each would cost as much as a line of code.
bool Lowering::initialise_from_data(Value place, Value whole) {
    constexpr std::uint64_t fewest = 32;
    const bool is_list = whole->type->kind == Type::Kind::list;
    if ((is_list ? whole->type->element : whole->type)->holds_references) return false;
    std::uint64_t count = 0;
    const bool is_constant = for_each_constant(whole, 0, [&](Value, std::uint64_t) { ++count; });
    if (!is_constant || count < fewest) return false;
    const std::uint64_t items = whole->operands.size();
    const std::uint64_t size = is_list ? items * whole->type->element->size : whole->type->size;
    if (size > 2 * count * sizeof(vm::Bits)) return false; // it is mostly `{}`

    const Type& type =
        is_list ? program_.types.array_of(*whole->type->element, static_cast<std::uint32_t>(items))
                : *whole->type;
    std::vector<vm::Bits> words(size / sizeof(vm::Bits) + 1);
    for_each_constant(whole, 0, [&](Value constant, std::uint64_t offset) {
        std::memcpy(reinterpret_cast<std::byte*>(words.data()) + offset, &constant->value,
                    constant->type->size);
    });
    const auto index = static_cast<std::uint32_t>(module_.data.size());
    module_.data.push_back({&type, std::move(words)});

    if (is_list) push_address(place);
    code_.emit({.opcode = "data"_opcode, .index = index});
    if (!is_list) push_address(place);
    code_.emit({.opcode = is_list ? "type"_opcode : "copy"_opcode, .type = &type});
    if (is_list) emit_routine("to_list"_routine);
    return true;
}

void Lowering::initialise_parts(Value place, Value whole) {
    if (initialise_from_data(place, whole)) return;
    const Type& type = *whole->type;
    if (whole->operands.empty() || type.kind == Type::Kind::list) reset(place);
    for (std::size_t index = 0; index < whole->operands.size(); ++index) {
        const Value part = whole->operands[index];
        const std::size_t earlier_temporaries = temporaries_.size();
        if (type.kind == Type::Kind::list) {
            write(build_.at(part->range).make(Kind::appended, *part->type, {place}), part);
        } else {
            initialise(build_.member(place, *part->type, offset_of_part(*whole, index)), part);
        }
        release_temporaries(earlier_temporaries);
    }
}

Value Lowering::discard_all_but_last(Value sequence) {
    for (const Value step : sequence->operands.view().first(sequence->operands.size() - 1))
        discard(step);
    return sequence->operands.back();
}

// Even a value without effects is computed, as it may be an error.
void Lowering::discard(Value value) {
    at(value);
    const Type& type = *value->type;
    if (value->kind == Kind::define) {
        define(value);
    } else if (value->kind == Kind::assign) {
        assign(value, false);
    } else if (value->kind == Kind::sequence) {
        for (const Value step : value->operands) discard(step);
    } else if (value->kind == Kind::conditional) {
        choose(
            value->operands[0], [&] { discard(value->operands[1]); },
            [&] { discard(value->operands[2]); });
    } else if (type.kind == Type::Kind::nothing) {
        call(value, nullptr);
    } else if (type.is_aggregate()) {
        push_address(value);
        code_.emit({.opcode = "shuffle"_opcode, .scalar = Scalar::address, .lanes = 0, .index = 1});
    } else {
        push(value);
        code_.emit(
            {.opcode = "shuffle"_opcode, .scalar = type.scalar, .lanes = 0, .index = type.lanes()});
    }
}

} // namespace sasl::codegen
