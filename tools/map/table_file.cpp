#include "tools/map/table_file.hpp"

#include "sasl/errors.hpp"
#include "sasl/text.hpp"

#include <fmt/core.h>
#include <strings.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>

namespace sasl::command {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t block_bytes = std::size_t{256} << 10U;
constexpr std::size_t longest_record = std::size_t{8} << 20U;

// How a file starts, and what that shows.
using Magic = std::pair<std::string_view, std::string_view>;

constexpr auto byte_order_marks = std::to_array<Magic>({
    {byte_order_mark, "UTF-8"},
    {"\xFF\xFE\0\0"sv, "UTF-32LE"},
    {"\0\0\xFE\xFF"sv, "UTF-32BE"},
    {"\xFF\xFE", "UTF-16LE"},
    {"\xFE\xFF", "UTF-16BE"},
});
constexpr auto other_formats = std::to_array<Magic>({
    {"\x1F\x8B", "a gzip file; pipe it in from zcat"},
    {"BZh91AY", "a bzip2 file; pipe it in from bzcat"},
    {"\xFD\x37zXZ", "an xz file; pipe it in from xzcat"},
    {"\x28\xB5\x2F\xFD", "a Zstandard file; pipe it in from zstdcat"},
    {"PK\3\4", "a workbook or another zip archive; save or unpack the table as CSV"},
    {"\xD0\xCF\x11\xE0", "an Excel 97 workbook; save it as \"CSV UTF-8\""},
    {"PAR1\x15", "a Parquet file; export it as CSV"},
    {"PAR1\0"sv, "a Parquet file; export it as CSV"},
    {"ARROW1\0"sv, "an Arrow file; export it as CSV"},
    {"SQLite format 3\0"sv, "an SQLite database; export a table as CSV"},
});

std::optional<std::string> identify(std::string_view bytes, std::span<const Magic> table) {
    for (const auto& [start, meaning] : table)
        if (bytes.starts_with(start)) return std::string(meaning);
    return std::nullopt;
}

std::optional<struct stat> regular_status(std::FILE* file) {
    struct stat status{};
    if (fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return status;
}

} // namespace

TableFile::TableFile(const std::string& path) : file_(path) {
    if (const auto status = regular_status(file_.stream())) size_ = status->st_size;
}

std::string_view TableFile::read_first(Block& block, std::optional<std::string> encoding) {
    read(block, {});
    std::string_view& bytes = block.text.bytes;
    if (const auto format = identify(bytes, other_formats))
        throw InputError("'" + name() + "' is " + *format);
    if (const auto marked = identify(bytes, byte_order_marks)) encoding = marked;
    if (encoding && strcasecmp(encoding->c_str(), "UTF-8") != 0) {
        decoder_.emplace(*encoding);
        decode(block, 0);
    }
    if (bytes.substr(0, bytes.find('\n')).find('\0') != std::string_view::npos)
        refuse(1, "this has zero bytes; if it is text, name its encoding, as in --encoding "
                  "UTF-16LE");
    const bool is_marked = bytes.starts_with(byte_order_mark);
    if (is_marked) bytes.remove_prefix(byte_order_mark.size());
    // Without a mark, Excel or a second run with --encoding would take it for the old encoding.
    return is_marked || decoder_ ? byte_order_mark : "";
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
    block.file_begin = bytes_read_;
    block.file_end = bytes_read_ += got;
    if (decoder_) decode(block, kept);
}

void TableFile::decode(Block& block, std::size_t start) {
    block.bytes.resize(block.text.bytes.size());
    const bool is_decoded = decoder_->decode(block.bytes, start, block.text.ends_file);
    block.text.bytes = block.bytes;
    if (is_decoded) return;
    const auto lines =
        std::max(std::ranges::count(block.bytes, '\n'), std::ranges::count(block.bytes, '\r'));
    refuse(block.text.first_line + lines,
           "this is not " + decoder_->encoding() + " text; name its encoding with --encoding");
}

std::optional<double> TableFile::fraction_at(const Block& block, std::string_view place) const {
    if (!size_) return std::nullopt;
    const std::uint64_t part = (block.file_end - block.file_begin)
                               * (place.data() - block.bytes.data()) / block.text.bytes.size();
    return static_cast<double>(block.file_begin + part) / static_cast<double>(*size_);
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
