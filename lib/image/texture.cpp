#include "lib/image/texture.h"

#include <algorithm>
#include <cmath>

#include "lib/image/lanes.h"

namespace n64opt {

int Texture::bytes() const {
    int total = 0;
    for (const Image& mip : mips) total += traitsOf(format).rowBytes(mip.width) * mip.height;
    return total;
}

Footprint footprintAt(glm::vec2 uv, int width, int height, Wraps wraps, bool nearest) {
    const auto texelsAlong = [&](float coordinate, int size) {
        const float at = std::clamp(coordinate * static_cast<float>(size), -1e9F, 1e9F);
        return nearest ? std::floor(at) : at - 0.5F;
    };
    const float x = texelsAlong(uv.x, width);
    const float y = texelsAlong(uv.y, height);
    const float left = std::floor(x);
    const float top = std::floor(y);
    const int x0 = wrapIndex(static_cast<int>(left), width, wraps[0]);
    const int x1 = wrapIndex(static_cast<int>(left) + 1, width, wraps[0]);
    const int y0 = wrapIndex(static_cast<int>(top), height, wraps[1]) * width;
    const int y1 = wrapIndex(static_cast<int>(top) + 1, height, wraps[1]) * width;
    const float right = x - left;
    const float down = y - top;
    return {{y0 + x0, y0 + x1, y1 + x0, y1 + x1},
            {(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down}};
}

glm::vec4 sampleImage(const Image& image, glm::vec2 uv, Wraps wraps, bool nearest) {
    const Footprint footprint = footprintAt(uv, image.width, image.height, wraps, nearest);
    Float4 sum{};
    for (std::size_t i = 0; i < 4; ++i)
        sum += toFloats(toLanes(image.pixels[footprint.texels[i]])) * footprint.weights[i];
    return {sum[0], sum[1], sum[2], sum[3]};
}

Rgba roundColor(glm::vec4 color) {
    return toRgba(clampToByte(truncateLanes(Float4{color.r, color.g, color.b, color.a} + 0.5F)));
}

}  // namespace n64opt
