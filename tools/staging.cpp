#include "tools/staging.hpp"

#include "sasl/errors.hpp"
#include "tools/replace_file.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>

namespace sasl::command {
namespace {

namespace fs = std::filesystem;

// So that a link points to the new file, even if it pointed to nothing before.
fs::path follow_links(fs::path path) {
    while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
    return path;
}

} // namespace

Staging::Staging(const fs::path& output) {
    const auto refuse = [&](const std::string& why) {
        throw Error("cannot write '" + output.string() + "': " + why);
    };
    // The system follows the links first, as it refuses a loop and one that it does not trust.
    std::error_code cause;
    const fs::file_status status = fs::status(output, cause);
    if (!fs::status_known(status)) refuse(cause.message());
    if (fs::exists(status) && !fs::is_regular_file(status)) refuse("it is not a regular file");
    output_ = follow_links(fs::absolute(output));

    const SignalsHeld until_swept;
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

void Staging::publish(std::string_view name) const {
    replace_file(file(name), output_, directory_.string() + "-rescued");
}

} // namespace sasl::command
