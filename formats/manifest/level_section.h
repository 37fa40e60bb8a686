// The "level" of a manifest.
#pragma once

#include "formats/json.h"
#include "formats/manifest/manifest.h"

namespace n64opt::formats {

[[nodiscard]] Json levelAsJson(const pipeline::Asset& asset, const Level& level,
                               const codegen::CompiledLevel& compiled);

/// Throws unless the binary holds the runtime's table just as it was built, since the runtime trusts it.
[[nodiscard]] judge::Drawable::World levelFromJson(const Json& json, ByteView binary);

}  // namespace n64opt::formats
