#pragma once

#include "formats/read/source_builder.h"

namespace n64opt::formats {

/// Reads OBJ, FBX, DAE and whatever else Assimp opens, or throws. It is the last reader to be tried.
[[nodiscard]] bool readWithAssimp(const Path& path, ByteView bytes, SourceBuilder& builder);

}  // namespace n64opt::formats
