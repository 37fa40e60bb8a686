// NAME.clips.c and NAME.clips.bin, and what NAME.h says of a rig.
#pragma once

#include <string>

#include "lib/scene/model.h"
#include "lib/targets/f3dex/gbi/microcode.h"
#include "lib/targets/packaging.h"

namespace n64opt::f3dex {

/// The clips, one after the other. They hold no pointers, so each can be loaded alone, anywhere.
[[nodiscard]] Bytes writeClipsBinary(const Motion& motion);
[[nodiscard]] std::string writeClipsSource(const targets::Packaging& packaging, const Motion& motion,
                                           const gbi::Microcode& microcode);

/// The number of each bone, and the clips' declarations.
[[nodiscard]] std::string rigDeclarations(const targets::Packaging& packaging, const Motion& motion);

}  // namespace n64opt::f3dex
