#pragma once

#include "lib/base/diagnostics.h"
#include "lib/scene/level.h"

namespace n64opt::passes {

/// The largest rectangles that lie wholly on opaque faces. Each hides only from the sides that its faces do.
[[nodiscard]] std::vector<Occluder> findOccluders(const Mesh& mesh, float metre);

/// Takes the faces of the parts named `occluder*` out of the mesh, and returns the quads that they make.
[[nodiscard]] std::vector<Occluder> takeOccluders(Mesh& mesh, Diagnostics& diagnostics);

[[nodiscard]] bool isFlatAndConvex(const Occluder& occluder);

}  // namespace n64opt::passes
