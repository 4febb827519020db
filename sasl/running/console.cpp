// How a command's output and errors reach the user, and become its exit status.
#include "sasl/command_line.hpp"
#include "sasl/errors.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace sasl::command {
namespace {

// For the cause in `errno`.
[[noreturn]] void fail_to_write() {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

bool wants_colour() {
    const char* no_colour = std::getenv("NO_COLOR"); // NOLINT(concurrency-mt-unsafe)
    return isatty(STDERR_FILENO) != 0 && (no_colour == nullptr || *no_colour == '\0');
}

int show(const char* prefix, const char* text, int status) {
    // What the script printed comes first. If these fail, there is nowhere left to say so.
    static_cast<void>(std::fflush(stdout));
    static_cast<void>(std::fprintf(stderr, "%s%s\n", prefix, text));
    return status;
}

int show(const Error& error, int status) {
    const bool names_a_file = !error.diagnostics().front().id.empty();
    return show(names_a_file ? "" : "sasl: error: ",
                wants_colour() ? error.coloured_text().c_str() : error.what(), status);
}

} // namespace

void write_output(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_write();
}

void write_note(const std::string& text) {
    show("note: ", text.c_str(), 0);
}

int reporting_errors(const std::function<int()>& work) noexcept try {
    const int status = work();
    // An earlier flush may have failed unseen, such as one made by std::cout.
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail_to_write();
    return status;
} catch (const CompileError& error) {
    return show(error, compile_error_status);
} catch (const RuntimeError& error) {
    return show(error, runtime_error_status);
} catch (const Error& error) {
    return show(error, usage_status);
} catch (const std::bad_alloc&) {
    return show("sasl: error: ", "out of memory", runtime_error_status);
} catch (const std::system_error& error) {
    std::clearerr(stdout);
    if (error.code() == std::errc::broken_pipe) return closed_pipe_status;
    return show("sasl: error: ", error.what(), runtime_error_status);
} catch (const std::exception& error) {
    return show("sasl: error: ", error.what(), runtime_error_status);
}

} // namespace sasl::command
