#pragma once

#include "lib/scene/host.h"
#include "lib/targets/f3dex/gbi/program.h"

namespace n64opt::f3dex {

/// Appends the commands that set so much of `StandardLight`.
void setLights(OwnLights which, gbi::CommandList& list, gbi::Program& program);

}  // namespace n64opt::f3dex
