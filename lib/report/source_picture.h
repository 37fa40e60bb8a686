// What a model should look like, ray-traced apart from the simulator and the code generator.
#pragma once

#include "lib/rays/lighting.h"
#include "lib/targets/view.h"

namespace n64opt::report {

/// The source's own images and positions, in the light and the frame of `Turntable::picture`.
[[nodiscard]] Image sourcePicture(const rays::Tracer& source, const Box& bounds, double pixels,
                                  Direction direction, int supersample,
                                  Rgba background = targets::kBackground);

}  // namespace n64opt::report
