// NAME.json: what is where in NAME.bin.
#pragma once

#include <memory>
#include <string>

#include "formats/read/files.h"
#include "formats/write/asset_files.h"

namespace n64opt::targets {
class Artifact;
}

namespace n64opt::formats {

/// `files` are the others that the asset is written as.
[[nodiscard]] std::string writeManifest(const targets::Packaging& packaging, const pipeline::Asset& asset,
                                        const Files& files);

/// Reads the manifest and its binaries. Throws, naming the file, if any is unusable.
[[nodiscard]] std::unique_ptr<targets::Artifact> readManifest(const Path& path);
/// The same from what `assetFiles` gave.
[[nodiscard]] std::unique_ptr<targets::Artifact> manifestIn(const std::string& name, const Files& files);

inline constexpr int kManifestFormat = 1;

}  // namespace n64opt::formats
