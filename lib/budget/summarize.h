#pragma once

#include "lib/budget/budget.h"
#include "lib/budget/summary.h"
#include "lib/pipeline/asset.h"

namespace n64opt::budget {

[[nodiscard]] Summary summarize(const pipeline::Asset& asset, const Budget& budget);

/// Where a view of a level is, in the source's units and axes.
[[nodiscard]] std::string placeOf(const Viewpoint& view, const Scene& scene);

}  // namespace n64opt::budget
