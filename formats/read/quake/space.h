// What a map says about its empty space: where it is, and which parts see which.
#pragma once

#include "formats/read/quake/bsp_file.h"
#include "lib/scene/level.h"

namespace n64opt::formats::quake {

/// Throws if the visibility lump does not match the leaves.
[[nodiscard]] VisibleSets clustersOf(const Bsp& bsp);

/// The sides of the world's solid brushes.
[[nodiscard]] Mesh solidBrushesOf(const Bsp& bsp);

[[nodiscard]] bool isInSolidBrush(const Bsp& bsp, glm::vec3 point);

}  // namespace n64opt::formats::quake
