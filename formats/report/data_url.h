// Pictures, as a page holds them.
#pragma once

#include <span>
#include <string>

#include "lib/image/image.h"

namespace n64opt::formats {

[[nodiscard]] std::string asPngUrl(const Image& image);
/// Far smaller for a shaded picture. It has no alpha.
[[nodiscard]] std::string asJpegUrl(const Image& image);

/// The pictures have one size.
[[nodiscard]] Image sideBySide(std::span<const Image> images);

}  // namespace n64opt::formats
