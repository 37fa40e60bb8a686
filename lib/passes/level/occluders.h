#pragma once

#include "lib/scene/level.h"

namespace n64opt::passes {

/// The largest rectangles that lie wholly on opaque faces. Each hides only from the sides that its faces do.
[[nodiscard]] std::vector<Occluder> findOccluders(const Mesh& mesh, float metre);

}  // namespace n64opt::passes
