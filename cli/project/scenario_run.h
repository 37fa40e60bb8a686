// The frame budgets of a project's scenes.
#pragma once

#include "cli/project/asset_run.h"
#include "lib/report/review.h"

namespace n64opt::project {

/// `files` has, by its place among the inputs, what `build` would write of each usable asset that a scene
/// names.
[[nodiscard]] std::vector<pipeline::SceneReview> reviewScenes(const Project& project,
                                                              const ProjectRequest& request,
                                                              const std::vector<formats::Files>& files);

}  // namespace n64opt::project
