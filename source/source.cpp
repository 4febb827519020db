#include "source/source.hpp"

#include <algorithm>
#include <utility>

namespace sasl::source {

Source::Source(std::string name, std::string text, bool is_quotable)
    : name_(std::move(name)), text_(std::move(text)), is_quotable_(is_quotable) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text_.starts_with(byte_order_mark)) text_.erase(0, byte_order_mark.size());
}

LineIndex::LineIndex(const Source& source) : text_(source.text()) {
    for (std::uint32_t next = 1; next <= text_.size(); ++next) {
        const char byte = text_[next - 1];
        if (byte == '\n' || (byte == '\r' && !text_.substr(next).starts_with('\n')))
            line_starts_.push_back(next);
    }
}

std::uint32_t LineIndex::line_of(std::uint32_t offset) const {
    const auto next_line = std::ranges::upper_bound(line_starts_, offset);
    return static_cast<std::uint32_t>(next_line - line_starts_.begin());
}

Position LineIndex::position_of(std::uint32_t offset) {
    const std::uint32_t line = line_of(offset);
    if (line != last_position_.line || offset < last_offset_) {
        last_offset_ = line_starts_[line - 1];
        last_position_ = {line, 1};
    }
    const std::string_view passed = text_.substr(last_offset_, offset - last_offset_);
    last_position_.column +=
        static_cast<std::uint32_t>(std::ranges::count_if(passed, starts_character));
    last_offset_ = offset;
    return last_position_;
}

Range LineIndex::range_of_line(std::uint32_t line) const {
    const std::uint32_t begin = line_starts_[line - 1];
    auto end =
        line < line_starts_.size() ? line_starts_[line] : static_cast<std::uint32_t>(text_.size());
    while (end > begin && (text_[end - 1] == '\n' || text_[end - 1] == '\r')) --end;
    return {begin, end};
}

} // namespace sasl::source
