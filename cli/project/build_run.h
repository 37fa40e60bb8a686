// Writing a project's assets for a game.
#pragma once

#include "cli/project/asset_run.h"

namespace n64opt::project {

struct BuildRequest {
    Path outputFolder;
    std::optional<Path> depfile;
    std::optional<Path> stamp;  ///< Is touched if all goes well, and is then the depfile's only target.
    bool runtime = false;       ///< Write its source too.
};

/// Whether an asset that was to be fitted to its budget still fails it.
[[nodiscard]] bool failsToFit(const Input& input, const Outcome& outcome);

void buildAll(const Project& project, const ProjectRequest& request, const BuildRequest& build,
              const Listener& listener);

}  // namespace n64opt::project
