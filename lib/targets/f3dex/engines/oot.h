// Ocarina of Time and HackerOoT.
#pragma once

#include "lib/targets/f3dex/engines/engine.h"

namespace n64opt::f3dex {

/// It calls setup list 25, and has one buffer for opaque lists and one for translucent.
[[nodiscard]] const Engine& ootEngine();

}  // namespace n64opt::f3dex
