#include "vm/verifier.hpp"

#include "vm/operations.hpp"
#include "vm/routines.hpp"
#include "vm/tabulate.hpp"

#include <ranges>

namespace sasl::vm {
namespace {

class Verifier {
public:
    explicit Verifier(const Module& module) : module_(module) {}

    void verify(const Function& function);

    using Check = void (*)(Verifier&, const Instruction&);
    template <std::size_t row>
    static constexpr Check at() {
        return &check<Opcode{row}>;
    }

private:
    // Made once for each opcode, so that all that the table says of it is known while compiling.
    template <Opcode opcode>
    [[gnu::flatten]] static void check(Verifier& verifier, const Instruction& given) {
        Instruction instruction = given;
        instruction.opcode = opcode;
        verifier.check_immediate(instruction);
        verifier.apply_effect(instruction);
        verifier.follow_structure(instruction);
    }

    struct Construct {
        Opcode opcode;
        std::size_t floor; // the values below this are out of its reach
    };

    [[noreturn, gnu::noinline]] void refuse(const char* why) const {
        throw InvalidCode("invalid opcode " + std::to_string(at_) + " in '"
                          + function_->signature.name + "': " + why);
    }

    void require(bool holds, const char* otherwise) const {
        if (!holds) refuse(otherwise);
    }

    void check_variable(const std::vector<Variable>& variables, const Instruction& access) const {
        require(access.index < variables.size(), "there is no such variable");
        const bool takes_address = info_of(access.opcode).pushes == "A";
        const std::size_t size = takes_address ? 1 : size_of(access.scalar) * access.lanes;
        require(access.offset + size <= variables[access.index].size(),
                "it reaches outside the variable");
    }

    void check_immediate(const Instruction& instruction) const {
        const auto among = [&](std::size_t count) {
            require(instruction.index < count, "its index is out of range");
        };
        switch (info_of(instruction.opcode).immediate) {
        case Immediate::local: return check_variable(function_->locals, instruction);
        case Immediate::global: return check_variable(module_.globals, instruction);
        case Immediate::label: return among(open_.size());
        case Immediate::text: return among(module_.texts.size());
        case Immediate::type: return among(module_.types.size());
        case Immediate::function: return among(module_.functions.size());
        case Immediate::host: return among(module_.hosts.size());
        case Immediate::routine: return among(routine_table.size());
        case Immediate::lanes:
            for (unsigned lane = 0; lane < instruction.lanes; ++lane)
                require(source_lane(instruction.value, lane) < instruction.index,
                        "there is no such lane");
            return;
        default: return;
        }
    }

    [[nodiscard]] std::size_t floor() const { return open_.empty() ? 0 : open_.back().floor; }

    void pop(Argument values) {
        require(depth_ >= floor() + values.lanes, "the stack has too few values");
        for (unsigned lane = 0; lane < values.lanes; ++lane)
            require(stack_[--depth_] == values.scalar, "the stack has a value of the wrong type");
    }

    void push(Argument values) {
        if (stack_.size() < depth_ + values.lanes) grow();
        for (unsigned lane = 0; lane < values.lanes; ++lane) stack_[depth_++] = values.scalar;
    }

    [[gnu::noinline]] void grow() { stack_.resize(2 * stack_.size() + max_lanes); }

    static Argument values_of(char letter, const Instruction& instruction) {
        switch (letter) {
        case 'T': return {instruction.scalar, instruction.lanes};
        case 'S': return {instruction.scalar};
        case 'M': return {Scalar::boolean, instruction.lanes};
        case 'B': return {Scalar::boolean};
        case 'I': return {Scalar::int32};
        case 'U': return {Scalar::uint32};
        case 'O': return {Scalar::object};
        default: return {Scalar::address};
        }
    }

    void apply_effect(const Instruction& instruction) {
        const OpcodeInfo& info = info_of(instruction.opcode);
        if (info.pops == "*") return apply_varying_effect(instruction);
        for (std::size_t index = info.pops.size(); index-- > 0;)
            pop(values_of(info.pops[index], instruction));
        for (const char letter : info.pushes) push(values_of(letter, instruction));
    }

    void apply_varying_effect(const Instruction& instruction) {
        const Scalar scalar = instruction.scalar;
        if (instruction.opcode == "operate"_opcode) {
            require(static_cast<std::size_t>(instruction.operation) < operation_count
                        && info_of(instruction.operation).domain.has(scalar),
                    "there is no such operation on this type");
            const OperationInfo& operation = info_of(instruction.operation);
            for (unsigned operand = 0; operand < operation.arity; ++operand)
                pop({scalar, instruction.lanes});
            push({operation.result_for(scalar), instruction.lanes});
        } else if (instruction.opcode == "shuffle"_opcode) {
            require(instruction.index <= max_lanes, "it takes too many lanes");
            pop({scalar, static_cast<std::uint8_t>(instruction.index)});
            push({scalar, instruction.lanes});
        } else if (instruction.opcode == "return"_opcode) {
            if (const auto result = function_->convention.result) pop({*result});
            require(depth_ == 0, "values are left on the stack");
        } else {
            const Convention& convention = module_.convention_of(instruction);
            for (const Argument& argument : convention.arguments | std::views::reverse)
                pop(argument);
            if (convention.result) push({*convention.result});
        }
    }

    void require_inside(std::optional<Opcode> opcode) const {
        require(!open_.empty() && opcode.value_or(open_.back().opcode) == open_.back().opcode,
                "it is outside its construct");
        require(depth_ == floor(), "values are left on the stack");
    }

    void follow_structure(const Instruction& instruction) {
        switch (instruction.opcode) {
        case "block"_opcode:
        case "loop"_opcode:
        case "if"_opcode:
        case "switch"_opcode: return open_.push_back({instruction.opcode, depth_});
        case "else"_opcode:
            require_inside("if"_opcode);
            open_.back().opcode = "else"_opcode;
            return;
        case "case"_opcode:
        case "default"_opcode: return require_inside("switch"_opcode);
        case "end"_opcode: require_inside(std::nullopt); return open_.pop_back();
        default: break;
        }
        if (info_of(instruction.opcode).immediate != Immediate::label) return;
        const Construct& target = open_[open_.size() - 1 - instruction.index];
        require(depth_ == target.floor, "values are left on the stack");
        require(target.opcode == "loop"_opcode || instruction.opcode < "repeat"_opcode,
                "only a loop can be repeated");
    }

    const Module& module_;
    const Function* function_ = nullptr;
    std::size_t at_ = 0;
    std::vector<Scalar> stack_;
    std::size_t depth_ = 0; // how much of it is in use
    std::vector<Construct> open_;
};

void Verifier::verify(const Function& function) {
    function_ = &function;
    for (at_ = 0; at_ < function.code.size(); ++at_) {
        const Instruction& instruction = function.code[at_];
        require(static_cast<std::size_t>(instruction.opcode) < opcode_table.size()
                    && instruction.scalar <= Scalar::address && instruction.lanes <= max_lanes,
                "it is malformed");
        Tabulated<Verifier, opcode_table.size()>::at(instruction.opcode)(*this, instruction);
    }
    require(open_.empty(), "a construct is left open");
    require(at_ > 0 && function.code.back().opcode == "return"_opcode,
            "the code does not end with a return");
}

} // namespace

void verify(const Module& module) {
    Verifier verifier(module);
    for (const Function& function : module.functions) verifier.verify(function);
}

} // namespace sasl::vm
