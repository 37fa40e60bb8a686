#pragma once

#include "lib/scene/mesh.h"

namespace n64opt::passes {

/// Brings a mesh that no console could hold, such as a scan, down to one that the other passes can measure,
/// and to many times what they will keep. Returns whether it was so large.
bool thinOut(Mesh& mesh);

}  // namespace n64opt::passes
