#include "tools/destination.hpp"

#include "sasl/errors.hpp"

#include <unistd.h>

#include <cerrno>

namespace sasl::command {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view staged_name = "output";

// /dev/stdout may lead to a regular file, but that one is the shell's to replace or append to.
bool is_stream(const fs::path& path) {
    const fs::path folder = path.parent_path();
    std::error_code ignored;
    return fs::is_other(path, ignored)
           || (fs::is_symlink(path, ignored)
               && (folder == "/dev" || fs::equivalent(folder, "/dev/fd", ignored)));
}

} // namespace

Destination::Destination(const std::string& path)
    : name_(path == "-" ? "to standard output" : "'" + path + "'") {
    if (path.empty()) throw Error("-o needs the name of a file");
    if (path == "-" || path == "/dev/stdout") return;
    if (is_stream(path)) {
        opened_.reset(std::fopen(path.c_str(), "ab"));
    } else if (access(path.c_str(), W_OK) == 0 || errno == ENOENT) {
        opened_.reset(std::fopen(staging_.emplace(path).file(staged_name).c_str(), "wb"));
    }
    if (!opened_)
        throw Error("cannot write " + name_ + ": " + std::generic_category().message(errno));
}

bool Destination::is_terminal() const {
    return isatty(fileno(stream())) != 0;
}

void Destination::write(std::string_view bytes) const {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream()) != bytes.size()) fail();
}

void Destination::finish() const {
    if (std::fflush(stream()) != 0 || std::ferror(stream()) != 0) fail();
    if (!staging_) return;
    // The file that this replaces may be the only copy of the data.
    if (fsync(fileno(stream())) != 0) fail();
    staging_->publish(staged_name);
}

void Destination::fail() const {
    throw std::system_error(errno, std::generic_category(), "cannot write " + name_);
}

} // namespace sasl::command
