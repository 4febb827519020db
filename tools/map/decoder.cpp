#include "tools/map/decoder.hpp"

#include "sasl/errors.hpp"

#include <array>
#include <cerrno>
#include <cstdint>

namespace sasl::command {

Decoder::Decoder(const std::string& encoding)
    : encoding_(encoding), state_(iconv_open("UTF-8", encoding.c_str())) {
    if (reinterpret_cast<std::intptr_t>(state_) == -1)
        throw Error("'" + encoding + "' is no known encoding; 'iconv -l' lists them");
}

bool Decoder::decode(std::string& text, std::size_t start, bool is_last) {
    undecoded_.append(text, start);
    text.resize(start);
    char* next = undecoded_.data();
    std::size_t left = undecoded_.size();
    // Gives why it stopped, or 0.
    const auto convert = [&](char** from) {
        std::array<char, 16384> buffer{};
        char* end = buffer.data();
        std::size_t room = buffer.size();
        const int cause = iconv(state_, from, &left, &end, &room) == SIZE_MAX ? errno : 0;
        text.append(buffer.data(), end);
        return cause;
    };
    int cause = E2BIG;
    while (cause == E2BIG) cause = convert(&next);
    // Some encodings hold a letter back, in case an accent follows it.
    if (cause == 0 && is_last) cause = convert(nullptr);
    undecoded_.erase(0, undecoded_.size() - left);
    return cause == 0 || (cause == EINVAL && !is_last);
}

} // namespace sasl::command
