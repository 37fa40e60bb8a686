#pragma once

#include "lib/image/image.h"
#include "lib/scene/camera.h"
#include "lib/scene/mesh.h"

namespace n64opt::report {

/// The edges that can be seen of a mesh, over plain shading, in the frame of `Turntable::picture` at twice
/// its size.
[[nodiscard]] Image wireframeOf(const Mesh& mesh, const Box& bounds, double pixels, Direction direction);

}  // namespace n64opt::report
