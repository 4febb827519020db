#include "tools/replace_file.hpp"

#include "tools/files.hpp"
#include "tools/signal_sweeper.hpp"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <optional>
#include <sstream>

namespace sasl::command {
namespace {

namespace fs = std::filesystem;
using Attributes = std::map<std::string, std::string>; // an ACL is one of these

std::optional<Attributes> attributes_of(const fs::path& file) {
    std::string buffer(std::max(XATTR_LIST_MAX, XATTR_SIZE_MAX), '\0');
    const ssize_t length = listxattr(file.c_str(), buffer.data(), buffer.size());
    if (length < 0) return errno == ENOTSUP ? std::optional(Attributes{}) : std::nullopt;
    Attributes attributes;
    std::istringstream names(buffer.substr(0, length));
    for (std::string name; std::getline(names, name, '\0');) {
        const ssize_t size = getxattr(file.c_str(), name.c_str(), buffer.data(), buffer.size());
        if (size < 0) return std::nullopt;
        attributes[name] = buffer.substr(0, size);
    }
    return attributes;
}

bool make_like(const fs::path& fresh, const fs::path& target, const struct stat& wanted) {
    if (chown(fresh.c_str(), wanted.st_uid, wanted.st_gid) != 0) return false;
    const std::optional<Attributes> inherited = attributes_of(fresh);
    const std::optional<Attributes> kept = attributes_of(target);
    if (!inherited || !kept) return false;
    for (const auto& [name, value] : *inherited)
        if (!kept->contains(name) && removexattr(fresh.c_str(), name.c_str()) != 0) return false;
    for (const auto& [name, value] : *kept)
        if (setxattr(fresh.c_str(), name.c_str(), value.data(), value.size(), 0) != 0) return false;
    return chmod(fresh.c_str(), wanted.st_mode) == 0;
}

bool copy_bytes(int from, int to, off_t size) {
    for (off_t done = 0; done < size;)
        if (sendfile(to, from, &done, size - done) <= 0) return false;
    return ftruncate(to, size) == 0 && fsync(to) == 0;
}

} // namespace

void replace_file(const fs::path& fresh, const fs::path& target, const fs::path& rescue) {
    const auto fail = [&](int cause, const std::string& detail = "") {
        throw std::system_error(cause, std::generic_category(),
                                "cannot write '" + target.string() + "'" + detail);
    };
    struct stat old{};
    if (stat(target.c_str(), &old) != 0) {
        if (errno != ENOENT || std::rename(fresh.c_str(), target.c_str()) != 0) fail(errno);
        return;
    }
    const OwnedFile from(std::fopen(fresh.c_str(), "rb"));
    struct stat made{};
    if (!from || fstat(fileno(from.get()), &made) != 0) fail(errno);
    const bool becomes_runnable = (made.st_mode & ~old.st_mode & S_IXUSR) != 0;
    if (becomes_runnable) old.st_mode |= S_IXUSR;
    if (old.st_nlink == 1 && make_like(fresh, target, old)
        && std::rename(fresh.c_str(), target.c_str()) == 0)
        return;

    const SignalsHeld uninterrupted;
    const OwnedFile file(fdopen(open(target.c_str(), O_WRONLY), "wb")); // which does not empty it
    if (!file) fail(errno);
    const int to = fileno(file.get());
    // So that a full disk is found out while the old contents are whole.
    if (made.st_size > 0 && fallocate(to, FALLOC_FL_KEEP_SIZE, 0, made.st_size) != 0
        && errno != EOPNOTSUPP)
        fail(errno);
    if (becomes_runnable && fchmod(to, old.st_mode) != 0) fail(errno);
    if (copy_bytes(fileno(from.get()), to, made.st_size)) return;
    const int cause = errno;
    fs::permissions(fresh, fs::perms::owner_read | fs::perms::owner_write);
    fs::rename(fresh, rescue);
    fail(cause, ", whose new contents are in '" + rescue.string() + "'");
}

} // namespace sasl::command
