#include "tools/render/picture.hpp"

#include "sasl/errors.hpp"

#include <png.h>

#include <algorithm>
#include <charconv>

namespace sasl::command {
namespace {

constexpr std::uint32_t longest_side = 16'384;

std::optional<std::uint32_t> read_side(std::string_view text) {
    std::uint32_t side = 0;
    const char* end = std::from_chars(text.begin(), text.end(), side).ptr;
    if (end != text.end() || side == 0 || side > longest_side) return std::nullopt;
    return side;
}

} // namespace

Size read_size(std::string_view text) {
    if (const std::size_t cross = text.find_first_of("xX"); cross != std::string_view::npos) {
        const auto width = read_side(text.substr(0, cross));
        const auto height = read_side(text.substr(cross + 1));
        if (width && height) return {*width, *height};
    }
    throw Error("'" + std::string(text)
                + "' is no size; write it as 1920x1080, with each side from 1 to "
                + std::to_string(longest_side));
}

Picture::Picture(Size size, bool has_alpha) : size_(size), has_alpha_(has_alpha) {
    bytes_.reserve(size.pixels() * (has_alpha ? 4 : 3));
}

void Picture::append(std::span<const float> channels) {
    const std::size_t start = bytes_.size();
    bytes_.resize(start + channels.size());
    std::ranges::transform(channels, bytes_.data() + start, [](float channel) {
        const float saturated = channel > 0 ? std::min(channel, 1.0F) : 0; // NaN too
        // NOLINTNEXTLINE(*-incorrect-roundings): it is not negative
        return static_cast<std::uint8_t>(saturated * 255 + 0.5F);
    });
}

void Picture::write_png(const Destination& destination) const {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = size_.width;
    image.height = size_.height;
    image.format = has_alpha_ ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB;
    if (png_image_write_to_stdio(&image, destination.stream(), 0, bytes_.data(), 0, nullptr) != 0)
        return;
    if (std::ferror(destination.stream()) != 0) destination.fail();
    throw std::runtime_error(std::string("cannot make the PNG: ") + image.message);
}

} // namespace sasl::command
