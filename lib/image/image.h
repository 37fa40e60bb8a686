#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace n64opt {

/// Red, green, blue and alpha as a display shows them (sRGB, not premultiplied).
using Rgba = std::array<std::uint8_t, 4>;

/// Pixels in rows from the top.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Rgba> pixels;

    Image() = default;
    Image(int columns, int rows, Rgba fill = {})
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

    [[nodiscard]] Rgba& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    [[nodiscard]] const Rgba& at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * width + x];
    }
    bool operator==(const Image&) const = default;
};

/// Averages each block of `factor` by `factor` pixels.
[[nodiscard]] Image boxFilter(const Image& image, int factor);

/// Widens a channel of `bits` bits to eight by repeating its bits, as the RDP does.
[[nodiscard]] constexpr std::uint8_t widen(unsigned value, unsigned bits) {
    unsigned wide = value << (8 - bits);
    for (unsigned filled = bits; filled < 8; filled *= 2) wide |= wide >> filled;
    return static_cast<std::uint8_t>(wide);
}

[[nodiscard]] constexpr Rgba fromRgba16(unsigned word) {
    return {widen(word >> 11U & 31U, 5), widen(word >> 6U & 31U, 5), widen(word >> 1U & 31U, 5),
            widen(word & 1U, 1)};
}

[[nodiscard]] constexpr std::uint16_t toRgba16(Rgba c) {
    return static_cast<std::uint16_t>((c[0] >> 3) << 11 | (c[1] >> 3) << 6 | (c[2] >> 3) << 1 | c[3] >> 7);
}

[[nodiscard]] constexpr Rgba fromRgba32(std::uint32_t word) {
    return {static_cast<std::uint8_t>(word >> 24U), static_cast<std::uint8_t>(word >> 16U),
            static_cast<std::uint8_t>(word >> 8U), static_cast<std::uint8_t>(word)};
}

[[nodiscard]] constexpr std::uint32_t toRgba32(Rgba c) {
    return std::uint32_t{c[0]} << 24U | std::uint32_t{c[1]} << 16U | std::uint32_t{c[2]} << 8U | c[3];
}

}  // namespace n64opt
