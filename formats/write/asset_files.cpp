#include "formats/write/asset_files.h"

#include "formats/manifest/manifest.h"
#include "lib/pipeline/asset.h"

namespace n64opt::formats {

Files assetFiles(const targets::Packaging& packaging, const pipeline::Asset& asset) {
    Files files = std::visit([&](const auto& content) { return asset.artifact->files(packaging, content); },
                             asset.content);
    files[packaging.name + ".json"] = writeManifest(packaging, asset, files);
    return files;
}

}  // namespace n64opt::formats
