#pragma once

#include <vector>

#include "lib/base/bytes.h"
#include "lib/image/texture.h"

namespace n64opt {

/// The texels of one mip in rows of whole TMEM words, as indices where there is a palette.
[[nodiscard]] Bytes encodeTexels(const Image& mip, TextureFormat format, const std::vector<Rgba>& palette);

}  // namespace n64opt
