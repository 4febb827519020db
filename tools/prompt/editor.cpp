#include "tools/prompt/editor.hpp"

#include "sasl/text.hpp"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>

namespace sasl::command::prompt {
namespace {

EditLine* start_libedit(std::FILE* terminal) {
    // Scripts are UTF-8 whatever the user's locale, and libedit drops what it cannot decode.
    // NOLINTNEXTLINE(concurrency-mt-unsafe)
    if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
    EditLine* handle = el_init("sasl", stdin, terminal, stderr);
    if (handle == nullptr) throw std::bad_alloc();
    return handle;
}

Editor& editor_of(EditLine* handle) {
    void* editor = nullptr;
    el_get(handle, EL_CLIENTDATA, &editor);
    return *static_cast<Editor*>(editor);
}

// A signal that came just before libedit started to wait would be missed, but a key cannot be.
// libedit puts the terminal's own settings back when the line ends.
void read_interrupt_as_key(EditLine* handle) {
    el_set(handle, EL_PREP_TERM, 1);
    termios settings{};
    if (tcgetattr(STDIN_FILENO, &settings) != 0 || (settings.c_lflag & ICANON) != 0) return;
    settings.c_cc[VINTR] = _POSIX_VDISABLE;
    tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

} // namespace

bool is_input_waiting() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return poll(&input, 1, 0) > 0;
}

Editor::Editor(Completer completer)
    : completer_(std::move(completer)),
      // So that `sasl > results.txt` still shows what is typed.
      terminal_(isatty(STDOUT_FILENO) != 0 ? stdout : stderr),
      handle_(start_libedit(terminal_), el_end) {
    EditLine* handle = handle_.get();
    el_set(handle, EL_CLIENTDATA, this);
    el_set(handle, EL_EDITOR, "emacs");
    el_set(handle, EL_SIGNAL, 1);
    el_set(handle, EL_PROMPT, prompt_of);
    el_set(handle, EL_HIST, history, history_.handle());
    el_set(handle, EL_ADDFN, "sasl-complete", "Complete a name", on_tab);
    el_set(handle, EL_ADDFN, "sasl-cancel", "Drop the entry", on_cancel);
    el_set(handle, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(handle, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_set(handle, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
    el_source(handle, nullptr);
    // After ~/.editrc, since choosing vi's keys there resets every binding.
    el_set(handle, EL_BIND, "^I", "sasl-complete", nullptr);
    el_set(handle, EL_BIND, "^C", "sasl-cancel", nullptr);
}

Line Editor::read(std::string prompt) {
    prompt_ = std::move(prompt);
    is_cancelled_ = false;
    read_interrupt_as_key(handle_.get());
    int count = 0;
    const char* typed = el_gets(handle_.get(), &count);
    if (is_cancelled_ || (count < 0 && errno == EINTR)) {
        show("^C\n");
        return {Line::Ending::cancelled};
    }
    if (typed == nullptr) {
        show("\n");
        return {Line::Ending::end_of_input};
    }
    std::string text = typed;
    while (text.ends_with('\n') || text.ends_with('\r')) text.pop_back();
    history_.add(text);
    return {Line::Ending::entered, std::move(text)};
}

void Editor::show(const std::string& text) const {
    static_cast<void>(std::fputs(text.c_str(), terminal_));
    static_cast<void>(std::fflush(terminal_));
}

char* Editor::prompt_of(EditLine* handle) {
    return editor_of(handle).prompt_.data();
}

unsigned char Editor::on_cancel(EditLine* handle, int /*key*/) {
    editor_of(handle).is_cancelled_ = true;
    return CC_EOF;
}

unsigned char Editor::on_tab(EditLine* handle, int /*key*/) try {
    return editor_of(handle).complete();
} catch (const std::exception&) { // it cannot pass through C
    return CC_ERROR;
}

unsigned char Editor::complete() {
    const auto insert = [&](const std::string& text) -> unsigned char {
        return el_insertstr(handle_.get(), text.c_str()) == 0 ? CC_REFRESH : CC_ERROR;
    };
    const LineInfo& line = *el_line(handle_.get());
    const std::string before(line.buffer, line.cursor);
    if (before.find_first_not_of(" \t") == std::string::npos) return insert("    ");
    if (is_input_waiting()) return insert("\t");

    const auto [typed, words] = completer_(before);
    if (words.empty()) return CC_ERROR;
    // They are sorted, so what the first and the last share, all do.
    std::string shared(words.front().begin(),
                       std::ranges::mismatch(words.front(), words.back()).in1);
    while (!shared.empty() && !starts_character(words.front()[shared.size()])) shared.pop_back();
    if (shared.size() > typed) return insert(shared.substr(typed));
    if (words.size() == 1) return CC_NORM;
    list(words);
    return CC_REDISPLAY;
}

void Editor::list(const std::vector<std::string>& words) const {
    int screen_width = 0;
    el_get(handle_.get(), EL_GETTC, "co", &screen_width, nullptr);
    const std::size_t width = std::ranges::max(words, {}, &std::string::size).size() + 2;
    const std::size_t columns = std::max<std::size_t>(1, std::max(screen_width, 0) / width);
    std::string text;
    for (std::size_t index = 0; index < words.size(); ++index) {
        text += index % columns == 0 ? "\n" : std::string(width - words[index - 1].size(), ' ');
        text += words[index];
    }
    show(text + '\n');
}

} // namespace sasl::command::prompt
