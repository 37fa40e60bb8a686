#pragma once

#include "lib/targets/f3dex/gbi/program.h"
#include "lib/scene/host.h"

namespace n64opt::codegen {

/// Appends the commands that set so much of `StageLight`.
void setLights(OwnLights which, gbi::CommandList& list, gbi::Program& program);

}  // namespace n64opt::codegen
