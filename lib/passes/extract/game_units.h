// From a file's units to the game's. These also find the bounds, and throw if there is no size.
#pragma once

#include "lib/scene/level.h"
#include "lib/scene/model.h"

namespace n64opt::passes {

void scaleToGameUnits(Model& model, double scale);
void scaleToGameUnits(Level& level, double scale);

}  // namespace n64opt::passes
