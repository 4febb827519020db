#include "sasl/command/prompt/history.hpp"

#include "sasl/command/console.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace sasl::command::prompt {
namespace {

namespace fs = std::filesystem;

constexpr int max_lines = 1000;

// As the XDG Base Directory Specification has it, a relative path counts as none.
fs::path directory_in(const char* variable) {
    const char* value = std::getenv(variable); // NOLINT(concurrency-mt-unsafe)
    return value != nullptr && *value == '/' ? value : "";
}

fs::path history_file() {
    if (const fs::path state = directory_in("XDG_STATE_HOME"); !state.empty())
        return state / "sasl/history";
    const fs::path home = directory_in("HOME");
    return home.empty() ? home : home / ".local/state/sasl/history";
}

// If this fails, so will writing there.
void make_private_directories(const fs::path& directory) {
    fs::path made;
    for (const fs::path& part : directory) mkdir((made /= part).c_str(), S_IRWXU);
}

} // namespace

LineHistory::LineHistory() : file_(history_file()), lines_(load()) {}

LineHistory::Lines LineHistory::load() const {
    Lines lines(history_init(), history_end);
    if (!lines) throw std::bad_alloc();
    HistEvent event{};
    history(lines.get(), &event, H_SETSIZE, max_lines);
    history(lines.get(), &event, H_SETUNIQUE, 1);
    if (!file_.empty()) history(lines.get(), &event, H_LOAD, file_.c_str());
    return lines;
}

void LineHistory::add(const std::string& line) {
    if (line.find_first_not_of(" \t") == std::string::npos) return;
    HistEvent event{};
    history(lines_.get(), &event, H_ENTER, line.c_str());
    try {
        if (!file_.empty()) save(line);
    } catch (const std::system_error& error) {
        write_note("cannot save the history in '" + file_.string()
                   + "': " + error.code().message());
        file_.clear();
    }
}

// The file is read again, since another session may have added to it, and then replaced whole.
void LineHistory::save(const std::string& line) const {
    const Lines lines = load();
    HistEvent event{};
    history(lines.get(), &event, H_ENTER, line.c_str());

    make_private_directories(file_.parent_path());
    std::string draft = file_.string() + ".XXXXXX";
    const int descriptor = mkstemp(draft.data()); // which only its owner can read
    if (descriptor < 0) throw std::system_error(errno, std::generic_category());
    std::FILE* stream = fdopen(descriptor, "w");
    const bool is_written =
        stream != nullptr && history(lines.get(), &event, H_SAVE_FP, stream) >= 0;
    const bool is_closed = (stream != nullptr ? std::fclose(stream) : close(descriptor)) == 0;
    if (is_written && is_closed && std::rename(draft.c_str(), file_.c_str()) == 0) return;
    const int cause = errno;
    unlink(draft.c_str());
    throw std::system_error(cause, std::generic_category());
}

} // namespace sasl::command::prompt
