// Reads a table a block at a time, so that its length costs no memory.
#pragma once

#include "tools/files.hpp"
#include "tools/map/decoder.hpp"
#include "tools/map/records.hpp"

#include <optional>

namespace sasl::command {

struct Block {
    std::string bytes;
    Records::Text text; // in the bytes
    Records records;
    // What was read of the file for it. Decoding may have changed the length.
    std::uint64_t file_begin = 0;
    std::uint64_t file_end = 0;
};

class TableFile {
public:
    // "-" is standard input. These throw an Error that names the cause.
    explicit TableFile(const std::string& path);

    // Gives the byte-order mark that the output is to have, if any. The block is left to be parsed.
    std::string_view read_first(Block& block, std::optional<std::string> encoding);
    void read_next(const Block& previous, Block& block, char separator);
    // Or the command would read what it writes, without end.
    void require_other_than(std::FILE* output) const;
    [[noreturn]] void refuse(std::uint64_t line, std::string_view message) const;

    [[nodiscard]] const std::string& name() const { return file_.name(); }
    [[nodiscard]] bool is_pipe() const { return !size_; }
    // How much of the file comes before this place in a block. Unknown for a pipe.
    [[nodiscard]] std::optional<double> fraction_at(const Block& block,
                                                    std::string_view place) const;

private:
    void read(Block& block, Records::Text rest);
    void decode(Block& block, std::size_t start);

    InputFile file_;
    std::optional<Decoder> decoder_;
    std::optional<std::uint64_t> size_;
    std::uint64_t bytes_read_ = 0;
};

} // namespace sasl::command
