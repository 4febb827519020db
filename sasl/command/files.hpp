// Reading the files that a command is given.
#pragma once

#include <string>

namespace sasl::command {

// "-" is standard input. Stops soon after `limit` bytes. Throws an Error that names the cause.
std::string read_file(const std::string& path, std::size_t limit);

} // namespace sasl::command
