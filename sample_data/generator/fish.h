#pragma once

#include "lib/scene/mesh.h"

namespace n64opt::samples {

/// Its corners name bones, as those of a file do.
struct RiggedMesh {
    Mesh mesh;
    Rig rig;
};

/// A skinned body with two fins, and the clips `swim` and `leap`. In metres.
[[nodiscard]] RiggedMesh fish();

}  // namespace n64opt::samples
