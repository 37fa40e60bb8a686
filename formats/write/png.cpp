#include "formats/write/png.h"

#include <algorithm>

#include <stb_image_write.h>

namespace n64opt::formats {

Bytes encodePng(const Image& image) {
    const int channels =
        std::ranges::all_of(image.pixels, [](Rgba pixel) { return pixel[3] == 255; }) ? 3 : 4;
    Bytes rows;
    for (const Rgba& pixel : image.pixels) rows.insert(rows.end(), pixel.begin(), pixel.begin() + channels);
    Bytes png;
    const auto append = [](void* context, void* data, int size) {
        const auto* bytes = static_cast<const std::uint8_t*>(data);
        static_cast<Bytes*>(context)->insert(static_cast<Bytes*>(context)->end(), bytes, bytes + size);
    };
    stbi_write_png_to_func(append, &png, image.width, image.height, channels, rows.data(), 0);
    return png;
}

}  // namespace n64opt::formats
