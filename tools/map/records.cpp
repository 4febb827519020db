#include "tools/map/records.hpp"

#include <csv.h>

#include <algorithm>
#include <cstring>
#include <new>

namespace sasl::command {
namespace {

struct Parser : csv_parser {
    // Unless it is strict, one stray quote swallows the rows after it.
    explicit Parser(char separator) : csv_parser{} {
        csv_init(this, CSV_STRICT | CSV_REPALL_NL);
        csv_set_delim(this, separator);
        csv_set_blk_size(this, std::size_t{1} << 16U);
    }
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;
    ~Parser() { csv_free(this); }
};

// Finds line ends of all three kinds, searching each byte once for each of the two characters.
class LineEnds {
public:
    explicit LineEnds(std::string_view text)
        : text_(text), feed_(find('\n', 0)), return_(find('\r', 0)) {}

    // An empty one, at the end of the text, if there is no other.
    std::string_view next(std::size_t from) {
        if (feed_ < from) feed_ = find('\n', from);
        if (return_ < from) return_ = find('\r', from);
        return text_.substr(std::min(feed_, return_), feed_ == return_ + 1 ? 2 : 1);
    }

private:
    [[nodiscard]] std::size_t find(char character, std::size_t from) const {
        return std::min(text_.find(character, from), text_.size());
    }

    std::string_view text_;
    std::size_t feed_;
    std::size_t return_;
};

} // namespace

// libcsv does not say where in the text a record ends, so it is given a line at a time.
void Records::parse(const Text& text, char separator, std::size_t most) {
    const auto on_cell = [](void* bytes, std::size_t size, void* data) {
        Records& self = *static_cast<Records*>(data);
        const std::uint32_t at = self.bounds_.back();
        ++self.open_.width;
        if (size != 0) {
            std::memcpy(&self.cells_[at], bytes, size);
            self.open_.extent = self.open_.width;
        }
        self.bounds_.push_back(static_cast<std::uint32_t>(at + size));
    };
    const auto on_record = [](int /*terminator*/, void* data) {
        static_cast<Records*>(data)->is_open_ = false;
    };
    Parser parser(separator);
    const auto feed = [&](std::string_view bytes) {
        while (true) {
            bytes.remove_prefix(
                csv_parse(&parser, bytes.data(), bytes.size(), on_cell, on_record, this));
            if (bytes.empty() || parser.quoted != 0 || csv_error(&parser) != CSV_EPARSE) break;
            parser.status = CSV_SUCCESS;
            // In a cell that does not start with one, as in `27" screen`, a quote is only text.
            csv_set_opts(&parser, CSV_REPALL_NL);
            bytes.remove_prefix(csv_parse(&parser, bytes.data(), 1, on_cell, on_record, this));
            csv_set_opts(&parser, CSV_STRICT | CSV_REPALL_NL);
        }
        return bytes.empty();
    };

    list.clear();
    rest = text;
    problem = {};
    cells_.resize(std::max(cells_.size(), text.bytes.size() + 1));
    bounds_.assign(1, 0);
    is_open_ = false;
    LineEnds ends(text.bytes);
    std::uint64_t line = text.first_line;
    for (std::size_t at = 0; at < text.bytes.size() && list.size() < most;) {
        const std::string_view end = ends.next(at);
        const std::size_t stop = end.data() - text.bytes.data();
        // Even a carriage return may be only half of a line end.
        if (stop + end.size() == text.bytes.size() && !text.ends_file) return;
        if (!is_open_) open_ = {{}, {}, line, static_cast<std::uint32_t>(bounds_.size() - 1), 0, 0};
        is_open_ = true;
        if (!feed(text.bytes.substr(at, stop + 1 - at)) || (end.empty() && !feed("\n"))
            || (is_open_ && end.size() == 2 && !feed("\n"))) {
            if (csv_error(&parser) != CSV_EPARSE) throw std::bad_alloc();
            problem = "a quote is out of place; put quotes round the whole cell, and double any "
                      "inside it";
            return;
        }
        at = stop + end.size();
        ++line;
        if (is_open_) continue;
        open_.text = {rest.bytes.begin(), end.begin()};
        open_.line_end = end;
        list.push_back(open_);
        rest = {text.bytes.substr(at), line, text.ends_file};
    }
    if (is_open_ && text.ends_file) problem = "a quote is never closed";
}

void append_text_cell(std::string& output, std::string_view text) {
    std::string marked;
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first != std::string_view::npos && text.substr(first, 1).find_first_of("=+-@") == 0) {
        marked.append("'").append(text);
        text = marked;
    }
    // Any separator counts, as a spreadsheet in another country would split the cell there.
    if (text.find_first_of(",;\t|\"\r\n") == std::string_view::npos && !text.starts_with(' ')
        && !text.ends_with(' ')) {
        output += text;
        return;
    }
    const std::size_t at = output.size();
    const std::size_t size = csv_write(nullptr, 0, text.data(), text.size());
    output.resize(at + size);
    csv_write(&output[at], size, text.data(), text.size());
}

} // namespace sasl::command
