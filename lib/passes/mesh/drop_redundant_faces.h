#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

/// Drops faces with no area or no alpha, and those that lie exactly on an opaque one drawn before them.
bool dropRedundantFaces(Mesh& mesh);

}  // namespace n64opt::passes
