#pragma once

#include "lib/scene/mesh.h"

namespace n64opt::passes {

/// Halves the faces that are larger than half a square of this side, so that less of them is clipped, or
/// drawn for the sake of one visible corner.
bool splitLargeFaces(Mesh& mesh, float side);

}  // namespace n64opt::passes
