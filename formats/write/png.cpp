#include "formats/write/png.h"

#include <algorithm>

#include <stb_image_write.h>

namespace n64opt::formats {
namespace {

void append(void* to, void* data, int size) {
    const auto* bytes = static_cast<const std::uint8_t*>(data);
    static_cast<Bytes*>(to)->insert(static_cast<Bytes*>(to)->end(), bytes, bytes + size);
}

}  // namespace

Bytes encodeJpeg(const Image& image) {
    // Above 90, stb keeps colour at full resolution.
    constexpr int kQuality = 91;
    Bytes jpeg;
    stbi_write_jpg_to_func(append, &jpeg, image.width, image.height, 4, image.pixels.data(), kQuality);
    return jpeg;
}

Bytes encodePng(const Image& image) {
    const int channels =
        std::ranges::all_of(image.pixels, [](Rgba pixel) { return pixel[3] == 255; }) ? 3 : 4;
    Bytes rows;
    for (const Rgba& pixel : image.pixels) rows.insert(rows.end(), pixel.begin(), pixel.begin() + channels);
    Bytes png;
    stbi_write_png_to_func(append, &png, image.width, image.height, channels, rows.data(), 0);
    return png;
}

}  // namespace n64opt::formats
