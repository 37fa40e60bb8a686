// NAME.json: what is where in NAME.bin.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "formats/read/files.h"
#include "formats/write/packaging.h"
#include "lib/pipeline/asset.h"

namespace n64opt::formats {

/// As much of a manifest as it takes to draw the asset again.
struct Manifest {
    struct Level {
        std::uint32_t entry = 0;
        bool impostor = false;
    };

    /// What a level has besides.
    struct World {
        judge::RuntimeOffsets tables;
        float nearPlane = 0;
        std::vector<Viewpoint> viewpoints;
    };

    /// What a model with a rig has besides.
    struct Motion {
        std::uint32_t rig = 0;
        std::vector<std::uint32_t> entries;  ///< Of each posed mesh.
        std::optional<judge::RuntimeOffsets> runtime;
        std::vector<std::pair<std::string, Bytes>> clips;
    };

    std::string name;
    const gbi::Microcode* microcode = nullptr;
    Bytes binary;  ///< At segment 6, whichever it was linked at.
    std::uint32_t entry = 0;
    glm::dmat4 sourceToModel{1};
    Box bounds;
    std::vector<Level> levels;
    std::optional<judge::RuntimeOffsets> runtime;
    std::optional<World> world;
    std::optional<Motion> motion;
    std::map<std::uint32_t, std::string> lists;  ///< By offset.
    std::map<std::uint32_t, std::string>
        materials;  ///< By the offset from which triangles are of that material.
};

[[nodiscard]] std::string writeManifest(const Packaging& packaging, const pipeline::Asset& asset,
                                        ByteView gameBinary);

/// Reads the manifest and its binary. Throws, naming the file, if either is unusable.
[[nodiscard]] Manifest readManifest(const Path& path);

}  // namespace n64opt::formats
