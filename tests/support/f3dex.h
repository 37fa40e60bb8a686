// Looking inside an asset that was built for F3DEX.
#pragma once

#include "formats/write/asset_files.h"
#include "lib/pipeline/asset.h"
#include "lib/targets/f3dex/artifact.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "lib/targets/f3dex/simulate/model_runtime.h"

namespace n64opt::test {

[[nodiscard]] inline const f3dex::Artifact& asF3dex(const targets::Artifact& artifact) {
    return dynamic_cast<const f3dex::Artifact&>(artifact);
}

[[nodiscard]] inline const f3dex::Compiled& compiledOf(const pipeline::Asset& asset) {
    return asF3dex(*asset.artifact).compiled();
}

[[nodiscard]] inline Bytes binaryOf(const pipeline::Asset& asset) {
    const ByteView bytes = asF3dex(*asset.artifact).bytes().bytes;
    return {bytes.begin(), bytes.end()};
}

/// NAME.bin.
[[nodiscard]] inline Bytes gameBinaryOf(const targets::Packaging& packaging, const pipeline::Asset& asset) {
    const std::string bytes = formats::assetFiles(packaging, asset).at(packaging.name + ".bin");
    return {bytes.begin(), bytes.end()};
}

/// Of the list that draws the full mesh.
[[nodiscard]] inline std::uint32_t entryOf(const pipeline::Asset& asset) {
    return asset.artifact->layout().entries[0];
}

/// What the runtime is given. The artifact must outlive it.
[[nodiscard]] inline N64optAsset runtimeAssetOf(const targets::Artifact& artifact,
                                                targets::RuntimeOffsets tables) {
    const ByteView bytes = asF3dex(artifact).bytes().bytes;
    return {&bytes[tables.table], &bytes[tables.calls], 0};
}

}  // namespace n64opt::test
