#include "sasl/command/files.hpp"

#include "sasl/errors.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace sasl::command {

std::string read_file(const std::string& path, std::size_t limit) {
    const auto fail = [&] {
        throw Error("cannot read '" + path + "': " + std::generic_category().message(errno));
    };
    const auto close = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
    const std::unique_ptr<std::FILE, decltype(close)> opened(
        path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
    std::FILE* file = path == "-" ? stdin : opened.get();
    if (file == nullptr) fail();

    constexpr std::size_t block = 16384;
    std::string text;
    while (text.size() <= limit + block && std::feof(file) == 0) {
        const std::size_t size = text.size();
        text.resize(size + block);
        text.resize(size + std::fread(&text[size], 1, block, file));
        if (std::ferror(file) != 0) fail();
    }
    return text;
}

} // namespace sasl::command
