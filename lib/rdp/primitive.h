// What the RSP hands the RDP for a triangle.
#pragma once

#include <array>
#include <cstdint>

#include "lib/image/image.h"

namespace n64opt::rdp {

struct ScreenVertex {
    int x = 0;  ///< In quarter pixels.
    int y = 0;
    double z = 0;  ///< From 0 to 32767.
    float inverseW = 0;
    float s = 0;  ///< In 32nds of a texel.
    float t = 0;
    Rgba color{};
};

/// Which coefficients a primitive carries, and its tiles.
struct Carries {
    bool shade = false;
    bool texture = false;
    bool depth = false;
    unsigned tile = 0;
    unsigned maxMip = 0;

    [[nodiscard]] std::uint32_t triangleBytes() const {
        return 32 + (shade ? 64 : 0) + (texture ? 64 : 0) + (depth ? 16 : 0);
    }
    bool operator==(const Carries&) const = default;
};

using ScreenTriangle = std::array<ScreenVertex, 3>;

}  // namespace n64opt::rdp
