#pragma once

#include "lib/base/diagnostics.h"
#include "lib/pipeline/settings.h"

namespace n64opt::pipeline {

/// Brings a scene to game units and settles its lighting. What it leaves is the look that passes must keep.
void prepare(Scene& scene, const Settings& settings, Diagnostics& diagnostics);

}  // namespace n64opt::pipeline
