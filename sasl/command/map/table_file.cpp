#include "sasl/command/map/table_file.hpp"

#include "sasl/errors.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

namespace sasl::command {
namespace {

constexpr std::size_t block_bytes = std::size_t{256} << 10U;
constexpr std::size_t longest_record = std::size_t{8} << 20U;

std::optional<struct stat> regular_status(std::FILE* file) {
    struct stat status{};
    if (fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return status;
}

} // namespace

TableFile::TableFile(const std::string& path) : file_(path) {
    if (const auto status = regular_status(file_.stream())) size_ = status->st_size;
}

std::string_view TableFile::read_first(Block& block) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    read(block, {});
    std::string_view& bytes = block.text.bytes;
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        refuse(1, "this is UTF-16 or UTF-32 text; save it as \"CSV UTF-8\"");
    if (bytes.substr(0, bytes.find('\n')).find('\0') != std::string_view::npos)
        refuse(1, "this has zero bytes, as a workbook, an archive or UTF-16 text does; save it as "
                  "\"CSV UTF-8\"");
    if (!bytes.starts_with(mark)) return {};
    bytes.remove_prefix(mark.size());
    return mark;
}

void TableFile::read_next(const Block& previous, Block& block, char separator) {
    const Records::Text& rest = previous.records.rest;
    if (rest.bytes.size() >= longest_record)
        refuse(rest.first_line, fmt::format("this row is longer than {} MB; is a quote left open?",
                                            longest_record >> 20U));
    read(block, rest);
    block.records.parse(block.text, separator);
}

void TableFile::read(Block& block, Records::Text rest) {
    // A long record is parsed again with each block, so blocks double until it fits.
    const std::size_t kept = rest.bytes.size();
    const std::size_t wanted = std::max(block_bytes, kept);
    block.bytes.resize(kept + wanted);
    rest.bytes.copy(block.bytes.data(), kept);
    const std::size_t got = file_.read({&block.bytes[kept], wanted});
    block.text = {{block.bytes.data(), kept + got}, rest.first_line, got < wanted};
    block.offset = bytes_read_ - kept;
    bytes_read_ += got;
}

void TableFile::require_other_than(std::FILE* output) const {
    const auto from = regular_status(file_.stream());
    const auto to = regular_status(output);
    if (from && to && from->st_dev == to->st_dev && from->st_ino == to->st_ino)
        throw Error("the output is redirected to '" + name() + "' itself; to replace it, use -o");
}

void TableFile::refuse(std::uint64_t line, std::string_view message) const {
    throw InputError(fmt::format("{}, line {}: {}", name(), line, message));
}

} // namespace sasl::command
