#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

/// One closed, untextured skin over all of a mesh, made on a grid with so many cells along its diagonal.
/// Separate parts, open edges and seams stop a simplifier, and the skin has none. Gaps narrower than a cell
/// close up. It is empty if the mesh has translucent faces or swapped textures.
[[nodiscard]] Mesh outerHull(const Mesh& mesh, int cellsAcross);

}  // namespace n64opt::passes
