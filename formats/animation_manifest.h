// What a manifest says of bones and clips.
#pragma once

#include "formats/json.h"
#include "formats/manifest.h"

namespace n64opt::formats {

/// Adds `bones`, `clips` and `animation`.
void addAnimation(Json& manifest, const std::string& name, const pipeline::Asset& asset);

/// Reads the clips' binary too. Throws unless both binaries hold what was built, since the runtime trusts
/// them.
[[nodiscard]] Manifest::Motion motionFromJson(const Json& manifest, ByteView binary, const Path& folder);

}  // namespace n64opt::formats
