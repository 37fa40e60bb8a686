// What a manifest says of bones and clips.
#pragma once

#include "formats/json.h"
#include "formats/manifest/manifest.h"

namespace n64opt::formats {

/// Adds `bones`, `clips` and `animation`.
void addAnimation(Json& manifest, const std::string& name, const pipeline::Asset& asset);

/// Gives the bytes of a file that a manifest names.
using ReadBeside = std::function<Bytes(const std::string& name)>;

/// Reads the clips' binary too. Throws unless both binaries hold what was built, since the runtime trusts
/// them.
[[nodiscard]] judge::Drawable::Motion motionFromJson(const Json& manifest, ByteView binary,
                                                     const ReadBeside& read);

}  // namespace n64opt::formats
