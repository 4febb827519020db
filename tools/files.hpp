// Reading the files that a command is given.
#pragma once

#include <cstdio>
#include <memory>
#include <span>
#include <string>

namespace sasl::command {

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OwnedFile = std::unique_ptr<std::FILE, CloseFile>;

// A failure to open or read it throws an Error that names the cause.
class InputFile {
public:
    // "-" is standard input.
    explicit InputFile(const std::string& path);

    // Gives how many bytes it read, which is fewer than fit only at the end.
    std::size_t read(std::span<char> bytes);
    // All the rest; or, if that is longer than `limit`, enough to show it.
    std::string read_up_to(std::size_t limit);

    // For messages.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::FILE* stream() const { return opened_ ? opened_.get() : stdin; }

private:
    [[noreturn]] void fail() const;

    std::string name_;
    OwnedFile opened_;
};

// Only for advice on a wrong call: a table may have any name.
bool is_named_as_table(std::string_view path);

} // namespace sasl::command
