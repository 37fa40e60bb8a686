#pragma once

#include "lib/scene/mesh.h"

namespace n64opt::passes {

/// Where two faces make a flat quad, joins it by its shorter diagonal. The RDP pays for each row of each
/// face, and a map's compiler leaves fans of slivers.
void shortenEdges(Mesh& mesh, float metre);

}  // namespace n64opt::passes
