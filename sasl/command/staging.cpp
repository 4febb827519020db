#include "sasl/command/staging.hpp"

#include "sasl/errors.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>

namespace sasl::command {

namespace fs = std::filesystem;

// A link is followed, so that it still points to the new file.
Staging::Staging(const fs::path& output) : output_(fs::weakly_canonical(fs::absolute(output))) {
    const auto refuse = [&](const std::string& why) {
        throw Error("cannot write '" + output.string() + "': " + why);
    };
    if (fs::exists(output_) && !fs::is_regular_file(output_)) refuse("it is not a regular file");
    std::string pattern = output_.parent_path() / ".sasl-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) refuse(std::generic_category().message(errno));
    directory_ = pattern;
    sweeper_.emplace(directory_);
}

Staging::~Staging() {
    std::error_code ignored;
    fs::remove_all(directory_, ignored);
}

fs::path Staging::write(std::string_view name, std::string_view content) const {
    std::ofstream stream(file(name), std::ios::binary);
    if (!(stream << content).flush())
        throw std::system_error(errno, std::generic_category(),
                                "cannot write '" + output_.string() + "'");
    return file(name);
}

void Staging::publish(std::string_view name, const fs::path& as) const {
    // A private file stays private.
    if (fs::exists(as)) {
        const fs::perms runnable = fs::status(file(name)).permissions() & fs::perms::owner_exec;
        fs::permissions(file(name), fs::status(as).permissions() | runnable);
    }
    fs::rename(file(name), as);
}

} // namespace sasl::command
