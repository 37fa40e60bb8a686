#pragma once

#include "lib/scene/mesh.h"

namespace n64opt::passes {

/// The RDP draws a cut-out wherever its filtered alpha reaches this.
inline constexpr int kCutoutEdgeAlpha = 32;

/// Makes alpha mean what it does to the RDP: 255 if the material is opaque, and `kCutoutEdgeAlpha` at a
/// cut-out's edge.
[[nodiscard]] Image withPlainAlpha(Image image, const Material& material);

}  // namespace n64opt::passes
