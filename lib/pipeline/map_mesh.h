#pragma once

#include "lib/pipeline/asset.h"

namespace n64opt::pipeline {

/// Brings a map to game units, fits its textures and bakes its light.
void buildMapMesh(Mesh& mesh, Level& level, MapData& map, const Settings& settings, const Progress& progress);

}  // namespace n64opt::pipeline
