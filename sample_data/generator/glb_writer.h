#pragma once

#include "lib/base/bytes.h"
#include "lib/scene/scene.h"

namespace n64opt::samples {

/// A node for each part, and a primitive for each of its materials, with the images embedded.
[[nodiscard]] Bytes writeGlb(const Mesh& mesh, const Rig* rig = nullptr);

}  // namespace n64opt::samples
