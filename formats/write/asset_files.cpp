#include "formats/write/asset_files.h"

#include "formats/manifest.h"
#include "formats/write/c_source.h"
#include "formats/write/clip_files.h"
#include "formats/write/level_header.h"

namespace n64opt::formats {

std::vector<std::pair<std::string, std::string>> assetFiles(const std::string& name,
                                                            const pipeline::Asset& asset) {
    const gbi::Program& program = asset.compiled.program;
    std::vector<std::pair<std::string, std::string>> files;
    files.emplace_back(name + ".c", writeCSource(name, program));
    files.emplace_back(name + ".h",
                       writeCHeader(name, program, levelMacros(name, asset) + rigDeclarations(name, asset)));
    files.emplace_back(name + ".bin", asText(asset.binary.bytes));
    files.emplace_back(name + ".json", writeManifest(name, asset));
    if (asset.animation && !asset.animation->clips.empty()) {
        files.emplace_back(name + ".clips.c", writeClipsSource(name, asset));
        files.emplace_back(name + ".clips.bin", asText(writeClipsBinary(*asset.animation)));
    }
    return files;
}

}  // namespace n64opt::formats
