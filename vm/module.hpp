// A compiled program, as both engines take it. Nothing in it changes once it is made.
#pragma once

#include "vm/heap.hpp"
#include "vm/opcodes.hpp"
#include "vm/signature.hpp"

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace sasl::vm {

struct Variable {
    // A parameter may hold, in the place of its value, where that is.
    enum class Holds : std::uint8_t { value, address, relative_address, anchor };

    std::string name; // empty for one that the compiler made up
    const Type* type = nullptr;
    std::uint32_t offset = 0; // among the globals, or among its function's locals
    std::uint32_t position = 0;
    Holds holds = Holds::value;
    bool is_const = false;
    bool is_static = false; // a global that only one block can see

    [[nodiscard]] bool is_visible_to_host() const { return !name.empty() && !is_static; }
    [[nodiscard]] bool is_pointer() const { return holds != Holds::value; }
    [[nodiscard]] std::uint64_t size() const { return is_pointer() ? sizeof(void*) : type->size; }
};

// What a function may leave changed, besides its arguments.
struct Changes {
    std::set<std::uint32_t> globals;
    std::set<const Type*> lists_of; // lists with elements of these types
};

struct Function {
    Signature signature;
    Convention convention{};
    std::uint32_t position = 0;
    std::vector<Variable> locals{}; // first the arguments, which only borrow
    // The locals that own references. An engine clears them on entry and releases them on any exit.
    std::vector<std::uint32_t> owners{};
    std::uint32_t owners_offset = 0; // they lie together, from here to the end
    std::uint32_t locals_size = 0;
    std::span<const Instruction> code{};
    Changes changes{}; // by its own code; not kept for the top level
};

struct HostImport {
    Signature signature;
    Convention convention{};
    std::uint32_t id = 0; // the host's own number for it
};

struct Input {
    std::uint32_t global = 0;
    std::optional<std::uint32_t> given_flag; // a bool global, if the input has a default
    bool is_declared = true;                 // by the script, rather than by being given
};

// A string literal. It is immortal, so that threads can share it.
class Text {
public:
    explicit Text(std::string bytes);
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;
    ~Text() = default;

    [[nodiscard]] Object* object() const { return &object_; }

private:
    std::string bytes_;
    mutable Object object_;
};

// A table of constants, laid out as its type says.
struct Data {
    const Type* type = nullptr;
    std::vector<Bits> words;
};

// One scalar among the globals that does not start as zero.
struct Preset {
    std::uint32_t offset = 0;
    Scalar scalar{};
    Bits value = 0;
};

struct Module {
    static constexpr std::uint32_t top_level = 0; // the function that is the script itself

    std::shared_ptr<const void> memory; // that the functions' code is in
    TypeTable types;
    std::deque<Text> texts;
    std::vector<Data> data;
    std::vector<Variable> globals;
    std::uint32_t globals_size = 0;
    std::vector<Preset> presets;
    std::vector<Input> inputs;
    std::vector<Function> functions;
    std::vector<HostImport> hosts;
    bool is_formula = false;           // its top level is called as a function, again and again
    std::optional<std::uint32_t> main; // the function to call, if there are only declarations

    [[nodiscard]] std::size_t opcode_count() const;
    // Those of the function and of all that it can call.
    [[nodiscard]] Changes changes_by_calling(std::uint32_t function) const;
    // Of a `call`, `call_host` or `call_routine`.
    [[nodiscard]] const Convention& convention_of(const Instruction& call) const;
};

} // namespace sasl::vm
