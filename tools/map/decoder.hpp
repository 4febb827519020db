// Turns a stream in another encoding into UTF-8, a piece at a time.
#pragma once

#include <iconv.h>

#include <string>

namespace sasl::command {

class Decoder {
public:
    // Throws an Error if iconv does not know the name.
    explicit Decoder(const std::string& encoding);
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { iconv_close(state_); }

    // Replaces the text from `start` on with what it means. False if some of it means nothing in
    // this encoding; the text then ends just before that.
    [[nodiscard]] bool decode(std::string& text, std::size_t start, bool is_last);
    [[nodiscard]] const std::string& encoding() const { return encoding_; }

private:
    std::string encoding_;
    iconv_t state_;
    std::string undecoded_; // between calls, a character that its piece cut short
};

} // namespace sasl::command
