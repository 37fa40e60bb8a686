#pragma once

#include "formats/read/source_builder.h"

namespace n64opt::formats {

/// Reads glTF 2, as text or GLB. Returns false for any other file.
[[nodiscard]] bool readGltf(const Path& path, ByteView bytes, SourceBuilder& builder);

}  // namespace n64opt::formats
