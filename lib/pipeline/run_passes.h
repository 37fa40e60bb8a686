#pragma once

#include "lib/pipeline/asset.h"

namespace n64opt::pipeline {

/// Tries each pass of the preset on the asset's mesh, keeps those that pay, and explains.
void runPasses(Asset& asset, const Settings& settings, const Progress& progress);

}  // namespace n64opt::pipeline
