// NAME.json: what is where in NAME.bin.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "formats/read/files.h"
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

    std::string name;
    const gbi::Microcode* microcode = nullptr;
    Bytes binary;
    std::uint32_t entry = 0;
    glm::dmat4 sourceToModel{1};
    Box bounds;
    std::vector<Level> levels;
    std::optional<judge::RuntimeOffsets> runtime;
    std::optional<World> world;
    std::map<std::uint32_t, std::string> lists;  ///< By offset.
    std::map<std::uint32_t, std::string>
        materials;  ///< By the offset from which triangles are of that material.
};

[[nodiscard]] std::string writeManifest(const std::string& name, const pipeline::Asset& asset);

/// Reads the manifest and its binary. Throws, naming the file, if either is unusable.
[[nodiscard]] Manifest readManifest(const Path& path);

}  // namespace n64opt::formats
