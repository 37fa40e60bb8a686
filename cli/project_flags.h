// What the commands that work on many assets have in common.
#pragma once

#include "cli/flags.h"
#include "cli/project/asset_run.h"
#include "lib/budget/findings.h"

namespace n64opt::cli {

/// The inputs, the settings file, a flag for each option, the cache and the threads.
void declareProject(Flags& flags, project::ProjectRequest& request);

/// Shows how far the work has come.
[[nodiscard]] project::Listener statusLine();

[[nodiscard]] ExitCode exitCodeOf(const budget::Review& review);

}  // namespace n64opt::cli
