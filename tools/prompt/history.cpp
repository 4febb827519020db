#include "tools/prompt/history.hpp"

#include "sasl/command_line.hpp"
#include "tools/destination.hpp"

#include <sys/stat.h>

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
    } catch (const std::runtime_error& error) {
        write_note(std::string("cannot save the history: ") + error.what());
        file_.clear();
    }
}

// The file is read again, since another session may have added to it, and then replaced whole.
void LineHistory::save(const std::string& line) const {
    const Lines lines = load();
    HistEvent event{};
    history(lines.get(), &event, H_ENTER, line.c_str());

    make_private_directories(file_.parent_path());
    const Destination draft(file_);
    // libedit also sees that only the owner can read a new file.
    if (history(lines.get(), &event, H_SAVE_FP, draft.stream()) < 0) draft.fail();
    draft.finish();
}

} // namespace sasl::command::prompt
