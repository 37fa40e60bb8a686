#pragma once

#include "formats/read/files.h"
#include "lib/budget/budget.h"
#include "lib/pipeline/settings.h"
#include "lib/targets/packaging.h"

namespace n64opt::formats {

/// All that the settings file and the flags say of one asset.
struct AssetOptions {
    pipeline::Settings settings;
    budget::Budget budget;
    targets::Packaging packaging;
    std::vector<Path> gameFolders;
    double baselineTolerance = 0.05;
    bool skip = false;
};

}  // namespace n64opt::formats
