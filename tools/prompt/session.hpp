// Runs entries one after another, and keeps what each defines.
#pragma once

#include "tools/prompt/definitions.hpp"
#include "tools/prompt/transcript.hpp"
#include "tools/prompt/values.hpp"

namespace sasl::command::prompt {

class Entry;

class Session {
public:
    Session(Inputs given_inputs, const Options& given_options)
        : inputs(std::move(given_inputs)), options(given_options) {}

    // Runs the transcript's open entry and prints its value. If this throws, the entry has defined
    // only what it got to.
    void run_entry();
    // False if nothing has this name.
    bool forget(std::string_view name);

    const Inputs inputs;
    const Options options;
    Transcript transcript;
    Definitions definitions;

private:
    std::optional<Program> compile(Entry& entry);
    void execute(const Entry& entry, const Program& program);
    void keep(Entry& entry, std::uint32_t reached);

    Values values_;
};

} // namespace sasl::command::prompt
