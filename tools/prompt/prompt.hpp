// `sasl` on a terminal. Read transcript.hpp, entry.hpp and values.hpp for how it works.
#pragma once

#include "sasl/instance.hpp"

namespace sasl::command::prompt {

// Until Ctrl-D. Gives the exit status.
int run(Inputs inputs, Options options);

} // namespace sasl::command::prompt
