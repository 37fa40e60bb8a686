// NAME.clips.c and NAME.clips.bin, and what NAME.h says of a rig.
#pragma once

#include <string>

#include "lib/targets/packaging.h"
#include "lib/pipeline/asset.h"

namespace n64opt::formats {

/// The clips, one after the other. They hold no pointers, so each can be loaded alone, anywhere.
[[nodiscard]] Bytes writeClipsBinary(const pipeline::Animation& animation);
[[nodiscard]] std::string writeClipsSource(const Packaging& packaging, const pipeline::Asset& asset);

/// The number of each bone, and the clips' declarations. Nothing for a model that does not move.
[[nodiscard]] std::string rigDeclarations(const Packaging& packaging, const pipeline::Asset& asset);

}  // namespace n64opt::formats
