// What a model should look like, ray-traced apart from the simulator and the code generator.
#pragma once

#include "lib/targets/f3dex/simulate/frame.h"
#include "lib/rays/lighting.h"

namespace n64opt::judge {

/// The light that frames give models.
[[nodiscard]] rays::LightRig stageLights();

/// The source's own images and positions, in the light and the frame of `Subject::picture`.
[[nodiscard]] Image sourcePicture(const rays::Tracer& source, const Box& bounds, double pixels,
                                  Direction direction, int supersample, Rgba background = kBackground);

}  // namespace n64opt::judge
