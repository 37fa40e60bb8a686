#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

/// Brings texture coordinates within the RSP's 1024 texels of zero, with no change to the picture. It moves
/// them by whole periods, and cuts faces that are too long for that or that run far off a clamped texture.
void fitTexCoords(Mesh& mesh);

}  // namespace n64opt::passes
