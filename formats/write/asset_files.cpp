#include "formats/write/asset_files.h"

#include "lib/targets/f3dex/files/game_binary.h"
#include "formats/manifest/manifest.h"
#include "lib/targets/f3dex/files/c_source.h"
#include "lib/targets/f3dex/files/clip_files.h"
#include "lib/targets/f3dex/engines/sm64_geo_layout.h"
#include "lib/targets/f3dex/files/level_header.h"

namespace n64opt::formats {

Files assetFiles(const Packaging& packaging, const pipeline::Asset& asset) {
    const std::string& name = packaging.name;
    const gbi::Program& program = asset.compiled.program;
    const Bytes binary = gameBinary(packaging, asset);
    std::string declarations = levelMacros(packaging, asset) + rigDeclarations(packaging, asset);
    Files files;
    if (asset.scene.host.engine == Engine::Sm64 && !asset.scene.level) {
        files[name + ".geo.inc.c"] = writeGeoLayout(packaging, asset);
        declarations += geoLayoutDeclaration(packaging);
    }
    files[name + ".c"] = writeCSource(packaging, program);
    files[name + ".h"] = writeCHeader(packaging, program, declarations);
    files[name + ".bin"] = asText(binary);
    files[name + ".json"] = writeManifest(packaging, asset, binary);
    if (asset.animation && !asset.animation->clips.empty()) {
        files[name + ".clips.c"] = writeClipsSource(packaging, asset);
        files[name + ".clips.bin"] = asText(writeClipsBinary(*asset.animation));
    }
    return files;
}

std::vector<std::string> exportedSymbols(const Packaging& packaging, const pipeline::Asset& asset) {
    std::vector<std::string> names;
    for (const gbi::Symbol& symbol : asset.compiled.program.symbols) {
        if (symbol.exported) names.push_back(packaging.symbolPrefix() + symbol.name);
    }
    for (const gbi::Alias& alias : asset.compiled.program.aliases)
        names.push_back(packaging.symbolPrefix() + alias.name);
    return names;
}

}  // namespace n64opt::formats
