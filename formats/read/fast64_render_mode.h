// What a Fast64 material's render mode makes of a surface.
#pragma once

#include "formats/read/fast64_combiner.h"

namespace n64opt::formats {

enum class SurfaceKind : std::uint8_t { Opaque, Cutout, Translucent, Decal };

/// From its own render mode or, if it sets none, from its draw layer.
[[nodiscard]] SurfaceKind surfaceKindOf(const tinygltf::Value& f3d);

}  // namespace n64opt::formats
