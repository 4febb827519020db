// Reads lines from the terminal, with libedit.
#pragma once

#include "tools/prompt/completion.hpp"
#include "tools/prompt/history.hpp"

#include <functional>

namespace sasl::command::prompt {

struct Line {
    enum class Ending : std::uint8_t { entered, cancelled, end_of_input };

    Ending ending = Ending::entered;
    std::string text{};
};

class Editor {
public:
    using Completer = std::function<Completions(std::string_view before_cursor)>;

    explicit Editor(Completer completer);
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor() = default;

    Line read(std::string prompt);
    void show(const std::string& text) const;

private:
    // libedit calls these.
    static char* prompt_of(EditLine* handle);
    static unsigned char on_tab(EditLine* handle, int key);
    static unsigned char on_cancel(EditLine* handle, int key);

    unsigned char complete();
    void list(const std::vector<std::string>& words) const;

    Completer completer_;
    std::FILE* terminal_;
    std::unique_ptr<EditLine, decltype(&el_end)> handle_;
    LineHistory history_;
    std::string prompt_;
    bool is_cancelled_ = false;
};

// True in the middle of a paste: nobody types that fast.
bool is_input_waiting();

} // namespace sasl::command::prompt
