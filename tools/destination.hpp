// Where `-o` sends a stream of bytes. A file is replaced only once all of it has been written.
#pragma once

#include "tools/files.hpp"
#include "tools/staging.hpp"

#include <optional>

namespace sasl::command {

class Destination {
public:
    // "-" is standard output. Throws an Error that names the cause.
    explicit Destination(const std::string& path);

    [[nodiscard]] std::FILE* stream() const { return opened_ ? opened_.get() : stdout; }
    [[nodiscard]] bool is_terminal() const;
    void write(std::string_view bytes) const;
    void finish() const;
    [[noreturn]] void fail() const; // for the cause in `errno`

private:
    std::string name_;
    std::optional<Staging> staging_;
    OwnedFile opened_;
};

} // namespace sasl::command
