#pragma once

#include "lib/pipeline/asset.h"
#include "lib/pipeline/progress.h"
#include "lib/pipeline/settings.h"
#include "lib/scene/source.h"

namespace n64opt::pipeline {

/// Extracts a model or a level, runs its tables of passes and compiles it. Throws if the console cannot draw
/// it.
[[nodiscard]] Asset buildAsset(
    Source source, const Settings& settings, Diagnostics diagnostics = {},
    const Progress& progress = [](const Step&) {});

}  // namespace n64opt::pipeline
