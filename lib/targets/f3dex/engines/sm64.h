// Super Mario 64 and HackerSM64.
#pragma once

#include "lib/targets/f3dex/engines/engine.h"

namespace n64opt::f3dex {

/// It sets the render mode and the Z-buffer for each layer, and a geo layout gives it a list for each.
[[nodiscard]] const Engine& sm64Engine();

}  // namespace n64opt::f3dex
