#pragma once

#include "lib/image/texture.h"

namespace n64opt {

/// Along each axis, a box filter if the image shrinks and a triangle filter if it grows. Colours are weighted
/// by their alpha. `resized` is the function to call, since it has quicker ways for the common cases.
[[nodiscard]] Image resampled(const Image& image, int width, int height, Wraps wraps);

}  // namespace n64opt
