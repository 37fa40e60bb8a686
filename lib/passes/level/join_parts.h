#pragma once

#include "lib/scene/mesh.h"

namespace n64opt::passes {

/// Makes one part of those that differ only in their lightmap page, so that their faces can merge. `light` is
/// `MapData::light`.
void joinParts(Mesh& mesh, Mesh& light);

}  // namespace n64opt::passes
