#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

/// Stores a mesh that the source repeats once, with one matrix for each further copy. A copy that is mirrored
/// or stretched keeps its own faces, since the RSP would cull or light it wrongly.
bool keepInstances(Mesh& mesh);

}  // namespace n64opt::passes
