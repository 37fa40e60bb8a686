// NAME.json: what is where in NAME.bin.
#pragma once

#include "formats/read/files.h"
#include "formats/write/asset_files.h"
#include "lib/judge/drawable.h"
#include "lib/pipeline/asset.h"

namespace n64opt::formats {

[[nodiscard]] std::string writeManifest(const Packaging& packaging, const pipeline::Asset& asset,
                                        ByteView gameBinary);

/// Reads the manifest and its binary. Throws, naming the file, if either is unusable.
[[nodiscard]] judge::Drawable readManifest(const Path& path);
/// The same from what `assetFiles` gave.
[[nodiscard]] judge::Drawable manifestIn(const std::string& name, const Files& files);

}  // namespace n64opt::formats
