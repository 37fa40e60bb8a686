#pragma once

#include "lib/draw/target_traits.h"
#include "lib/scene/host.h"
#include "lib/targets/f3dex/gbi/microcode.h"

namespace n64opt::f3dex {

[[nodiscard]] draw::TargetTraits traitsFor(const gbi::Microcode& microcode, const Host& host);

}  // namespace n64opt::f3dex
