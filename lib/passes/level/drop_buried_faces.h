#pragma once

#include "lib/passes/level/camera_space.h"

namespace n64opt::passes {

/// Drops the faces that lie inside solids, and from which no ray reaches a camera. Besides their cost, they
/// show as lines along the edges of what covers them.
void dropBuriedFaces(Mesh& mesh, const CameraSpace& space, float metre);

}  // namespace n64opt::passes
