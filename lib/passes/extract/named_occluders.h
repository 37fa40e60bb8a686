// The artist's own occluders.
#pragma once

#include "lib/base/diagnostics.h"
#include "lib/scene/level.h"

namespace n64opt::passes {

/// Takes the faces of the parts named `occluder*` out of the mesh, and returns the quads that they make.
[[nodiscard]] std::vector<Occluder> takeOccluders(Mesh& mesh, Diagnostics& diagnostics);

[[nodiscard]] bool isFlatAndConvex(const Occluder& occluder);

}  // namespace n64opt::passes
