// A folder beside an output, in which to make it, so that a failure leaves the old one as it was.
#pragma once

#include "tools/signal_sweeper.hpp"

#include <filesystem>
#include <optional>
#include <string_view>

namespace sasl::command {

class Staging {
public:
    // Throws an Error that names the cause if the output could not be written there.
    explicit Staging(const std::filesystem::path& output);
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging();

    // An absolute path, so no program can take it for an option.
    [[nodiscard]] std::filesystem::path file(std::string_view name) const {
        return directory_ / name;
    }
    std::filesystem::path write(std::string_view name, std::string_view content) const;

    // Puts the file in the place of the output, as `replace_file` does.
    void publish(std::string_view name) const;

private:
    std::filesystem::path output_;
    std::filesystem::path directory_;
    std::optional<SignalSweeper> sweeper_;
};

} // namespace sasl::command
