// What an artist could change in a level.
#pragma once

#include <span>

#include "lib/judge/breakdown.h"
#include "lib/pipeline/asset.h"
#include "lib/report/advice/advice.h"

namespace n64opt::report {

/// For some slow views, and their costs.
[[nodiscard]] std::vector<Advice> adviceForLevel(const pipeline::Asset& asset,
                                                 std::span<const Viewpoint> views,
                                                 std::span<const judge::Breakdown> costs);

/// Null for what else is in a frame's costs: the clears and the sky.
[[nodiscard]] const Material* materialNamed(const Level& level, const std::string& name);

}  // namespace n64opt::report
