// Writes random programs that are well typed and that end.
#pragma once

#include "vm/type.hpp"

#include <random>
#include <string>
#include <vector>

namespace sasl::test {

inline const vm::Type* const int_type = &vm::numeric_type(vm::Scalar::int32);
inline const vm::Type* const bool_type = &vm::numeric_type(vm::Scalar::boolean);

// The constants come apart from the rest, so that they can be declared `const` or not.
struct RandomProgram {
    std::vector<std::string> constants;
    std::string rest;
    std::vector<std::string>
        sequels; // functions for the host to call afterwards, even after errors

    // If it `calls_host`, each function starts with `host();`. As a host could change anything, the
    // compiler must then make the copies that it would otherwise leave out.
    [[nodiscard]] std::string source(bool is_folded, bool calls_host = false) const;
};

class Generator {
public:
    explicit Generator(std::uint32_t seed);

    // Prints as it goes, and uses all of the language.
    RandomProgram script();
    // Defines `double4 row(int a, float b, double c, uint d)`, which has no effects and calls
    // nothing from the maths library.
    RandomProgram kernel();

private:
    using Type = const vm::Type*;
    struct Variable {
        std::string name;
        Type type;
        bool is_writable = true;
    };
    struct Function {
        std::string name;
        Type result;
        std::vector<std::pair<std::string, Type>> parameters; // each direction and type
    };

    std::size_t below(std::size_t count) { return random_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    template <class T>
    T any_of(const std::vector<T>& choices) {
        return choices[below(choices.size())];
    }
    std::string word(const std::vector<std::string>& choices) { return any_of(choices); }
    std::string fresh(const char* stem) { return stem + std::to_string(names_++); }

    // random_expressions.cpp
    std::string fill(std::string pattern, const std::vector<Type>& types, int depth);
    vm::Scalar scalar();
    Type numeric_type();
    Type any_type();
    std::string constant(Type type);
    std::string index(const std::string& length, int depth);
    std::string path_to(Type wanted, std::string path, Type type, int depth);
    std::string place(Type type, bool to_write, int depth);
    std::string expression(Type type, int depth);
    std::string number(Type type, int depth);
    std::string arithmetic(Type type, int depth);
    std::string builtin(Type type, int depth);
    std::string text(int depth);
    std::string braces(Type type, int depth);
    std::string effect(Type type, int depth);
    std::string call(Type type, int depth);

    // random_statements.cpp
    static std::string spelling_of(Type type);
    void add_type(const vm::Type& type);
    void begin(bool is_pure);
    std::string declaration(Type type = nullptr);
    std::string holding();
    std::string list_statement(Type type, const std::string& list);
    std::string selection(int depth);
    std::string statements(int depth, std::size_t most);
    std::string statement(int depth);
    std::string loop(int depth);
    std::string branch(int depth);
    std::string outward_statement();
    std::string function(const Function& signature);
    Function random_signature();

    std::mt19937 random_;
    vm::TypeTable table_;
    std::vector<Type> compound_types_;
    std::vector<Variable> variables_;
    std::vector<Function> functions_;
    RandomProgram program_;
    std::size_t names_ = 0;
    bool is_pure_ = false;
    bool favours_sharing_ = false; // of lists and strings, over arithmetic
    bool is_in_loop_ = false;
    Type shared_list_ = nullptr; // which many variables and parameters then have, or an element of
    Type result_ = nullptr;      // of the function being written
};

} // namespace sasl::test
