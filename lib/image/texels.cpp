#include "lib/image/texels.h"

#include "lib/base/numbering.h"

namespace n64opt {

Bytes encodeTexels(const Image& mip, TextureFormat format, const std::vector<Rgba>& palette) {
    const FormatTraits traits = traitsOf(format);
    Numbering<Rgba> indices;
    for (const Rgba& color : palette) indices(color);
    const auto encode = [&](Rgba c) -> std::uint32_t {
        if (traits.paletteSize > 0) return indices.find(c).value_or(0);
        if (traits.grey)
            return (c[0] >> (8 - traits.colorBits)) << traits.alphaBits | c[3] >> (8 - traits.alphaBits);
        return traits.bits == 16 ? toRgba16(c) : toRgba32(c);
    };
    const auto rowBytes = static_cast<std::size_t>(traits.rowBytes(mip.width));
    Bytes bytes(rowBytes * mip.height);
    for (int y = 0; y < mip.height; ++y) {
        for (int x = 0; x < mip.width; ++x) {
            const std::uint32_t texel = encode(mip.at(x, y));
            std::uint8_t* to = &bytes[y * rowBytes + x * traits.bits / 8];
            if (traits.bits == 4) *to |= x % 2 == 0 ? texel << 4U : texel;
            for (int i = 0; i < traits.bits / 8; ++i)
                to[i] = static_cast<std::uint8_t>(texel >> (traits.bits - 8 - 8 * i));
        }
    }
    return bytes;
}

}  // namespace n64opt
