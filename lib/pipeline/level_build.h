#pragma once

#include "lib/pipeline/asset.h"

namespace n64opt::pipeline {

/// Gives a level, whose mesh is built, its blocks, visibility and occluders. The simulator chooses among
/// partitions, clip ratios and orders of drawing, from places on the level's floors.
void buildLevel(Scene& scene, Level& level, const Settings& settings, Diagnostics& diagnostics,
                const Progress& progress);

/// The scene and the binary must be of a level.
[[nodiscard]] judge::LevelSubject levelSubject(const Scene& scene, const codegen::Compiled& compiled,
                                               const gbi::Binary& binary);

}  // namespace n64opt::pipeline
