// What an artist could change in a model, found by trying it in the simulator.
#pragma once

#include "lib/budget/summary.h"
#include "lib/pipeline/asset.h"
#include "lib/pipeline/settings.h"
#include "lib/report/advice/advice.h"

namespace n64opt::report {

/// For the mesh that is drawn at a size.
[[nodiscard]] std::vector<Advice> adviceForModel(const pipeline::Asset& asset,
                                                 const pipeline::Settings& settings, double pixels);

}  // namespace n64opt::report
