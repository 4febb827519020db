#include "tools/prompt/prompt.hpp"

#include "sasl/command_line.hpp"
#include "tools/prompt/commands.hpp"
#include "tools/prompt/editor.hpp"
#include "tools/prompt/interrupts.hpp"
#include "tools/prompt/session.hpp"

namespace sasl::command::prompt {
namespace {

constexpr std::string_view blanks = " \t";

std::string_view trim(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// What people try first at other prompts.
bool asks_for_help_or_to_leave(std::string_view line) {
    if (line.ends_with("()")) line.remove_suffix(2);
    return line == "help" || line == "?" || line == "quit" || line == "exit";
}

class Prompt {
public:
    Prompt(Inputs inputs, const Options& options)
        : session_(std::move(inputs), options),
          editor_([this](std::string_view line) { return complete(session_, line); }) {}

    int run() {
        editor_.show("SASL. Type :help for help, and Ctrl-D to leave.\n");
        while (!has_ended_) {
            const int status = reporting_errors([&] {
                take_entry();
                return 0;
            });
            if (status == closed_pipe_status) return status;
            session_.transcript.drop_entry(); // unless it was kept
        }
        return 0;
    }

private:
    // The number is the one that messages will give for this line.
    std::optional<std::string> read_line(const char* label) {
        if (next_entry_) return std::exchange(next_entry_, std::nullopt);
        Line line =
            editor_.read(label + std::to_string(session_.transcript.next_line_number()) + "> ");
        catch_interrupts();
        has_ended_ = line.ending == Line::Ending::end_of_input;
        if (line.ending != Line::Ending::entered) return std::nullopt;
        // Pasted from the top of a file.
        constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
        while (line.text.starts_with(byte_order_mark)) line.text.erase(0, byte_order_mark.size());
        if (line.text.starts_with("#!")) line.text.replace(0, 2, "//");
        return std::move(line.text);
    }

    void take_entry() {
        const std::optional<std::string> line = read_line("sasl:");
        if (!line) return;
        if (trim(*line).starts_with(':')) {
            take_command(*line);
            return;
        }
        session_.transcript.add_line(*line);
        try {
            if (read_rest()) session_.run_entry();
        } catch (CompileError& error) {
            if (asks_for_help_or_to_leave(trim(*line)))
                error.add_note("the prompt's commands start with a colon, as in :help and :quit");
            throw;
        } catch (const RuntimeError& error) {
            // The terminal has echoed ^C.
            if (error.cause() == RuntimeError::Cause::interrupted) editor_.show("\n");
            throw;
        }
    }

    void take_command(std::string_view line) {
        const std::string_view name = trim(line).substr(0, trim(line).find_first_of(blanks));
        const std::size_t end_of_name = line.find(':') + name.size();
        const std::string_view argument = trim(line.substr(end_of_name));
        session_.transcript.add_line(line, end_of_name);

        const Command& command = command_named(name);
        if (command.run == nullptr)
            has_ended_ = true;
        else if (argument.empty() && !command.argument.starts_with('['))
            throw Error("write '" + std::string(name) + ' ' + std::string(command.argument) + "'");
        else if (!command.takes_code() || read_rest())
            write_output(command.run(session_, argument));
    }

    // Reads until the entry is whole. False if it is given up.
    bool read_rest() {
        for (;;) {
            const Progress progress = session_.transcript.progress();
            const bool could_end = progress > Progress::mid_statement;
            // Someone who types `if (x) f();` wants it run now, but a paste may have more to say.
            if (progress == Progress::finished || (could_end && !is_input_waiting())) return true;

            std::optional<std::string> line = read_line(could_end ? "sasl:" : " ...:");
            if (!line) return could_end && has_ended_;
            if (could_end && !carries_on(progress, *line)) {
                next_entry_ = std::move(line);
                return true;
            }
            session_.transcript.add_line(*line);
            // The way to hear what is missing.
            if (progress == Progress::mid_statement && trim(*line).empty() && !is_input_waiting())
                return true;
        }
    }

    Session session_;
    Editor editor_;
    std::optional<std::string> next_entry_; // a line that was read to see where an entry ends
    bool has_ended_ = false;
};

} // namespace

int run(Inputs inputs, Options options) {
    options.interruptible = true;
    catch_interrupts();
    return Prompt(std::move(inputs), options).run();
}

} // namespace sasl::command::prompt
