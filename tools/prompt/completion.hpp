// The words that Tab can complete.
#pragma once

#include "sasl/session.hpp"

namespace sasl::command::prompt {

struct Completions {
    std::size_t typed = 0;          // how many bytes of each are there already
    std::vector<std::string> words; // sorted
};

// `line` is the text before the cursor.
Completions complete(const Session& session, std::string_view line);

// The builtins, and all that the session has defined.
std::vector<std::string_view> described_names(const Session& session);

} // namespace sasl::command::prompt
