#pragma once

#include <optional>

#include "lib/pipeline/asset.h"

namespace n64opt::pipeline {

/// The time of a frame at 60 or 30 a second, in milliseconds, if a level's slow views miss it and might keep
/// to it without the triangles that baking its light added.
[[nodiscard]] std::optional<double> frameTimeWithinReach(const Asset& asset);

}  // namespace n64opt::pipeline
