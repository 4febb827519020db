#include "tools/files.hpp"

#include "sasl/errors.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace sasl::command {

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      opened_(path == "-" ? nullptr : std::fopen(path.c_str(), "rb")) {
    if (path != "-" && !opened_) fail();
}

// NOLINTNEXTLINE(*-member-function-const): it moves on through the file
std::size_t InputFile::read(std::span<char> bytes) {
    const std::size_t count = std::fread(bytes.data(), 1, bytes.size(), stream());
    if (std::ferror(stream()) != 0) fail();
    return count;
}

std::string InputFile::read_up_to(std::size_t limit) {
    constexpr std::size_t block = 16384;
    std::string text;
    // Growing by steps would copy a large file several times.
    if (struct stat status{}; fstat(fileno(stream()), &status) == 0)
        text.reserve(std::min(static_cast<std::size_t>(status.st_size), limit) + 2 * block);
    while (text.size() <= limit + block && std::feof(stream()) == 0) {
        const std::size_t size = text.size();
        text.resize(size + block);
        text.resize(size + read({&text[size], block}));
    }
    return text;
}

void InputFile::fail() const {
    throw Error("cannot read '" + name_ + "': " + std::generic_category().message(errno));
}

bool is_named_as_table(std::string_view path) {
    return path.ends_with(".csv") || path.ends_with(".tsv");
}

} // namespace sasl::command
