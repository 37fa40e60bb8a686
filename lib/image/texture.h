#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "lib/base/console.h"
#include "lib/base/names.h"
#include "lib/image/image.h"

namespace n64opt {

enum class TextureFormat : std::uint8_t { I4, Ia4, Ci4, I8, Ia8, Ci8, Ia16, Rgba16, Rgba32 };
inline constexpr EnumNames<TextureFormat, 9> kTextureFormatNames{
    {"i4", "ia4", "ci4", "i8", "ia8", "ci8", "ia16", "rgba16", "rgba32"}};

struct FormatTraits {
    int bits;       ///< Of a texel.
    int colorBits;  ///< Of each channel, or of the intensity.
    int alphaBits;  ///< Zero where alpha only repeats the intensity.
    bool grey;
    int paletteSize;  ///< Zero without one.

    /// A palette takes the upper half of texture memory.
    [[nodiscard]] constexpr int tmemBytes() const { return paletteSize > 0 ? kTmemBytes / 2 : kTmemBytes; }
    /// Rows are padded to 8 bytes; for RGBA32, in each of the two halves that it is split between.
    [[nodiscard]] constexpr int rowBytes(int width) const {
        const int unit = bits == 32 ? 128 : 64;
        return (width * bits + unit - 1) / unit * unit / 8;
    }
};

[[nodiscard]] constexpr FormatTraits traitsOf(TextureFormat format) {
    constexpr std::array<FormatTraits, 9> kTraits{{{4, 4, 0, true, 0},
                                                   {4, 3, 1, true, 0},
                                                   {4, 5, 1, false, 16},
                                                   {8, 8, 0, true, 0},
                                                   {8, 4, 4, true, 0},
                                                   {8, 5, 1, false, 256},
                                                   {16, 8, 8, true, 0},
                                                   {16, 5, 1, false, 0},
                                                   {32, 8, 8, false, 0}}};
    return kTraits[static_cast<std::size_t>(format)];
}

enum class Wrap : std::uint8_t { Repeat, Mirror, Clamp };
using Wraps = std::array<Wrap, 2>;

/// The segmented addresses through which a game supplies a picture. At 0, the asset's own data is used, for
/// the game to overwrite.
struct Swap {
    std::uint32_t texels = 0;
    std::uint32_t palette = 0;
};

/// A picture as the artist made it, of any size.
struct SourceImage {
    std::string name;
    Image image;
    std::optional<TextureFormat> format;  ///< The artist's order, from a name such as `wall.ci4.png`.
    /// The game puts other pictures in its place, so it must stay whole and its own.
    std::optional<Swap> swapped = {};
};

/// A picture that fits texture memory. Its texels hold exactly the colours that the RDP will read.
struct Texture {
    std::string name;
    TextureFormat format = TextureFormat::Rgba16;
    std::vector<Image> mips;  ///< Full size, then any mip-maps.
    std::vector<Rgba> palette;
    std::optional<Swap> swapped = {};

    [[nodiscard]] int width() const { return mips.front().width; }
    [[nodiscard]] int height() const { return mips.front().height; }
    /// Of the texels, without the palette.
    [[nodiscard]] int bytes() const;
    /// In memory, where a colour takes two.
    [[nodiscard]] int bytesWithPalette() const { return bytes() + 2 * static_cast<int>(palette.size()); }
};

/// Where texel `index` of an axis `size` long really is.
[[nodiscard]] inline int wrapIndex(int index, int size, Wrap wrap) {
    if (index >= 0 && index < size) return index;
    if (wrap == Wrap::Clamp) return index < 0 ? 0 : size - 1;
    const int period = wrap == Wrap::Mirror ? 2 * size : size;
    const int within = (index % period + period) % period;
    return within < size ? within : period - 1 - within;
}

/// The four texels around a point, by their place in `Image::pixels`, and their bilinear weights.
struct Footprint {
    std::array<int, 4> texels;
    std::array<float, 4> weights;
};

/// (0, 0) is the top left corner of the image and (1, 1) the bottom right.
[[nodiscard]] Footprint footprintAt(glm::vec2 uv, int width, int height, Wraps wraps, bool nearest = false);

/// The colour at a point, with channels from 0 to 255.
[[nodiscard]] glm::vec4 sampleImage(const Image& image, glm::vec2 uv, Wraps wraps, bool nearest = false);

[[nodiscard]] inline glm::vec4 toVector(Rgba color) {
    return {color[0], color[1], color[2], color[3]};
}
/// Rounds channels that run from 0 to 255.
[[nodiscard]] Rgba roundColor(glm::vec4 color);

}  // namespace n64opt
