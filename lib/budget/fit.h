#pragma once

#include "lib/pipeline/asset.h"

namespace n64opt::pipeline {

/// Brings a built asset within its budget, by giving up what shows least for what it saves, and notes what
/// that was. Nothing is given up for a limit that cannot be reached.
void fitToBudget(Asset& asset, const Settings& settings);

}  // namespace n64opt::pipeline
