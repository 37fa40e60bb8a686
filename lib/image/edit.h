// Resizing and cropping images.
#pragma once

#include "lib/image/texture.h"

namespace n64opt {

/// Averages when it shrinks, weighting colours by their alpha, and interpolates when it enlarges.
[[nodiscard]] Image resized(const Image& image, int width, int height, Wraps wraps);

/// Halves each side that is longer than `side` until it is not, so that a power of two stays one.
[[nodiscard]] glm::ivec2 halvedToFit(glm::ivec2 size, int side);

/// Gives fully transparent pixels the colour of the nearest visible ones, so that filtering makes no halo.
void spreadColors(Image& image, Wraps wraps);

/// The piece may reach beyond the image.
[[nodiscard]] Image cropped(const Image& image, int left, int top, int width, int height, Wraps wraps);

}  // namespace n64opt
