// The frame budgets of a project's scenarios.
#pragma once

#include "cli/project/asset_run.h"
#include "lib/budget/findings.h"

namespace n64opt::project {

/// `files` has, by its place among the inputs, what `build` would write of each usable asset that a scenario
/// names.
[[nodiscard]] std::vector<budget::ScenarioReview> reviewScenarios(const Project& project,
                                                                  const ProjectRequest& request,
                                                                  const std::vector<formats::Files>& files);

}  // namespace n64opt::project
