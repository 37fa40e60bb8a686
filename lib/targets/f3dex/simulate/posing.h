// Running the console's poses in the tool.
#pragma once

#include <glm/mat4x4.hpp>

#include "lib/base/bytes.h"

namespace n64opt::f3dex {

/// The matrices that the runtime gives a posed list at a moment of a clip, which loops once it is over. Those
/// of a clip of frames are in the model's space, whatever `modelView` is.
[[nodiscard]] Bytes posedMatrices(ByteView rig, ByteView clip, double seconds, const glm::dmat4& modelView);

}  // namespace n64opt::f3dex
