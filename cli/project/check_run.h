// Holding a project to its budgets and its baseline.
#pragma once

#include "cli/project/asset_run.h"
#include "lib/budget/findings.h"

namespace n64opt::project {

/// `products` are made along the way.
[[nodiscard]] budget::Review reviewProject(const Project& project, const ProjectRequest& request,
                                           const std::optional<Path>& baseline, const Listener& listener,
                                           std::vector<Product> products = {});

/// The same, with a page for artists written of it.
[[nodiscard]] budget::Review writeReport(const Path& page, const Project& project,
                                         const ProjectRequest& request, const std::optional<Path>& baseline,
                                         const Listener& listener);

/// What the file has of assets that were not built this time stays, as long as their sources exist.
void saveBaseline(const Path& path, const Project& project, const budget::Review& review);

}  // namespace n64opt::project
