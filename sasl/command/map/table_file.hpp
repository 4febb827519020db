// Reads a table a block at a time, so that its length costs no memory.
#pragma once

#include "sasl/command/files.hpp"
#include "sasl/command/map/records.hpp"

#include <optional>

namespace sasl::command {

struct Block {
    std::string bytes;
    Records::Text text; // in the bytes
    Records records;
    std::uint64_t offset = 0; // of the bytes, in the file
};

class TableFile {
public:
    // "-" is standard input. These throw an Error that names the cause.
    explicit TableFile(const std::string& path);

    // Gives the byte-order mark, if there is one. The block is left to be parsed.
    std::string_view read_first(Block& block);
    void read_next(const Block& previous, Block& block, char separator);
    // Or the command would read what it writes, without end.
    void require_other_than(std::FILE* output) const;
    [[noreturn]] void refuse(std::uint64_t line, std::string_view message) const;

    [[nodiscard]] const std::string& name() const { return file_.name(); }
    // Unknown for a pipe.
    [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }

private:
    void read(Block& block, Records::Text rest);

    InputFile file_;
    std::optional<std::uint64_t> size_;
    std::uint64_t bytes_read_ = 0;
};

} // namespace sasl::command
