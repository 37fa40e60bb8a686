#pragma once

#include "lib/base/bytes.h"
#include "lib/image/image.h"

namespace n64opt::formats {

/// Without an alpha channel if every pixel is opaque.
[[nodiscard]] Bytes encodePng(const Image& image);
/// With no alpha, and little enough loss that colours keep their edges.
[[nodiscard]] Bytes encodeJpeg(const Image& image);

}  // namespace n64opt::formats
