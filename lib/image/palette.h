#pragma once

#include <span>
#include <vector>

#include "lib/image/image.h"

namespace n64opt {

/// The nearest colour that a channel of `bits` bits can show.
[[nodiscard]] std::uint8_t roundChannel(int value, int bits);
/// The nearest RGBA16 colour.
[[nodiscard]] Rgba roundToRgba16(Rgba color);

/// At most `size` RGBA16 colours that stand for `colors` with the least weighted error. If they come to no
/// more than that in RGBA16, it is all of them.
[[nodiscard]] std::vector<Rgba> makePalette(std::span<const Rgba> colors, std::span<const float> weights,
                                            int size);

[[nodiscard]] Rgba nearestIn(std::span<const Rgba> palette, Rgba color);

}  // namespace n64opt
