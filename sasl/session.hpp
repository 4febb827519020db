// Runs a script that arrives in pieces, as at a prompt or a game's console. docs/tooling.md is its
// guide, and docs/command.md has the rules for what is remembered.
#pragma once

#include "grammar/entry.hpp"
#include "sasl/compiler.hpp"

namespace sasl {

namespace session {
struct State;
} // namespace session

// For one thread at a time, `interrupt` apart. Its callbacks and host functions may not run entries
// or forget names. The cost of an entry depends on what it uses, not on all that came before it.
class Session {
public:
    // `max_steps` is for each entry, and `max_memory` for all that the session holds.
    explicit Session(Compiler compiler = {}, Inputs inputs = {}, const Options& options = {});
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    // Compiles and runs an entry, and lends its last expression, if it has one, to `receive`. Gives
    // any remarks for the user. After a RuntimeError the entry has defined what it got to.
    std::vector<std::string> run(std::string_view entry,
                                 const std::function<void(View result)>& receive = {});

    enum class Listing : std::uint8_t { type, tree, opcodes, llvm };
    // Runs and defines nothing. The name of a function stands for that function.
    std::string list(Listing listing, std::string_view entry);

    // How far an entry that is being typed has got, and whether a pasted line is more of it.
    using Progress = grammar::Progress;
    [[nodiscard]] Progress progress_of(std::string_view entry) const;
    static bool carries_on(Progress progress, std::string_view line) {
        return grammar::carries_on(progress, line);
    }

    // Messages number lines through the whole session. This is the next entry's first.
    void set_line(std::uint32_t line);

    // Of its variables, types, functions and inputs. They last until the next entry or `forget`.
    [[nodiscard]] std::vector<std::string_view> names() const;
    // Of a variable.
    [[nodiscard]] std::optional<Type> type_of(std::string_view name) const;
    // A line for each meaning of the name, as a script would declare it.
    [[nodiscard]] std::string describe(std::string_view name) const;
    // False if nothing has this name.
    bool forget(std::string_view name);

    // As for an Instance
    void on_print(std::function<void(std::string_view)> receiver);
    void interrupt() const;
    [[nodiscard]] std::size_t memory_used() const;

private:
    std::unique_ptr<session::State> state_;
};

} // namespace sasl
