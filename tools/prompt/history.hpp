// The lines typed in this session and earlier ones, kept in the user's state directory.
#pragma once

#include <histedit.h>

#include <filesystem>
#include <memory>
#include <string>

namespace sasl::command::prompt {

class LineHistory {
public:
    LineHistory();

    // Saves it at once, so that a session which is killed loses nothing.
    void add(const std::string& line);
    [[nodiscard]] History* handle() const { return lines_.get(); }

private:
    using Lines = std::unique_ptr<History, decltype(&history_end)>;

    [[nodiscard]] Lines load() const;
    void save(const std::string& line) const;

    std::filesystem::path file_; // empty if there is nowhere to save
    Lines lines_;
};

} // namespace sasl::command::prompt
