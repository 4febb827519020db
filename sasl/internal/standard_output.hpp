// Writing to standard output. A failure throws, so that a script cannot print on into a full disk.
#pragma once

#include <cerrno>
#include <cstdio>
#include <string_view>
#include <system_error>

namespace sasl::internal {

// For the cause in `errno`.
[[noreturn]] inline void fail_to_write() {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

inline void write_output(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_write();
}

} // namespace sasl::internal
