#pragma once

#include "formats/read/files.h"
#include "lib/targets/packaging.h"
#include "lib/pipeline/settings.h"

namespace n64opt::formats {

/// All that the settings file and the flags say of one asset.
struct AssetOptions {
    pipeline::Settings settings;
    Packaging packaging;
    std::vector<Path> gameFolders;
    double baselineTolerance = 0.05;
    bool skip = false;
};

}  // namespace n64opt::formats
