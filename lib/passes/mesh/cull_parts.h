#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

/// Gives a culling volume of its own to each part that has enough faces to pay for one, and is small enough
/// beside the whole to be out of view while the rest is in it.
bool cullParts(Mesh& mesh);

}  // namespace n64opt::passes
