#pragma once

#include "lib/scene/rig.h"

namespace n64opt::passes {

/// The clip with few keys, placed for the runtime's straight blends between them. No one track moves a point
/// of `boxes` (motion.h) by much more than `error`, but the errors of a chain of bones add up.
[[nodiscard]] Clip reduceKeys(const Clip& clip, const Rig& rig, std::span<const Box> boxes, double error);

}  // namespace n64opt::passes
