#pragma once

#include "lib/pipeline/asset.h"

namespace n64opt::pipeline {

/// Gives the asset's scene its levels of detail and its impostor. The artist's levels, if there are any, take
/// the place of generated ones.
void addLevelsOfDetail(Asset& asset, std::vector<Mesh> artistLevels, const Settings& settings,
                       const Progress& progress);

}  // namespace n64opt::pipeline
