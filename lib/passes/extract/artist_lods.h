#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

/// Where parts are named `..._LOD0`, `..._LOD1` and so on, leaves the finest LOD in the mesh and returns
/// the others in order. A part with no such name is in every LOD.
[[nodiscard]] std::vector<Mesh> takeArtistLods(Mesh& mesh);

}  // namespace n64opt::passes
