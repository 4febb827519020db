// A picture of eight bits a channel, which libpng writes.
#pragma once

#include "tools/destination.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace sasl::command {

struct Size {
    std::uint32_t width;
    std::uint32_t height;

    [[nodiscard]] std::size_t pixels() const { return std::size_t{width} * height; }
};

// As in "1920x1080". Throws an Error that says what is allowed.
Size read_size(std::string_view text);

class Picture {
public:
    Picture(Size size, bool has_alpha);

    // The next pixels in reading order, each channel from 0 to 1.
    void append(std::span<const float> channels);
    void write_png(const Destination& destination) const;

private:
    Size size_;
    bool has_alpha_;
    std::vector<std::uint8_t> bytes_;
};

} // namespace sasl::command
