#pragma once

#include "lib/budget/budget.h"
#include "lib/pipeline/build.h"

namespace n64opt::budget {

/// Builds an asset and, if the budget says `fit`, brings it within the budget.
[[nodiscard]] pipeline::Asset buildWithin(
    const Budget& budget, Source source, pipeline::Settings settings, Diagnostics diagnostics = {},
    const pipeline::Progress& progress = [](const pipeline::Step&) {});

}  // namespace n64opt::budget
