// Where things are in an artifact's binary. A manifest records this, and a target needs it to draw the binary
// again.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/base/bytes.h"
#include "lib/base/console.h"

namespace n64opt::targets {

/// What the runtime reads to draw an asset.
struct RuntimeOffsets {
    std::uint32_t table = 0;
    std::uint32_t calls = 0;
};

struct LevelLayout {
    RuntimeOffsets runtime;
    std::string tableHash;
    std::size_t blocks = 0;                    ///< With the sky's tiles.
    std::map<int, std::uint32_t> movers = {};  ///< The list of each, by `Part::mover`.
};

struct MotionLayout {
    std::uint32_t rig = 0;
    std::size_t rigBytes = 0;
    std::string rigHash;
    std::vector<std::uint32_t> entries;  ///< Of each posed mesh.
    std::optional<RuntimeOffsets> runtime;
};

struct NamedOffset {
    std::string name;
    std::uint32_t offset = 0;
};

/// Texels or a palette that the game supplies through a segment, and the asset's own copy.
struct SwappedData {
    std::string symbol;
    std::uint32_t address = 0;
    std::uint32_t offset = 0;
    std::size_t bytes = 0;
};

/// The offset and the size of each run of commands.
using CommandRuns = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// In an artifact that was compiled, names lack the asset's prefix.
struct Layout {
    std::uint32_t segment = kAssetSegment;
    std::vector<std::uint32_t> entries;  ///< Of each LOD.
    std::optional<RuntimeOffsets> runtime;
    std::optional<LevelLayout> level;
    std::optional<MotionLayout> motion;
    std::vector<NamedOffset> lists;
    std::vector<NamedOffset> materials;  ///< From each of these commands on, triangles are of that material.
    CommandRuns commands;
    std::vector<SwappedData> swapped;
};

/// Throws if the binary ends before these bytes do.
[[nodiscard]] ByteView partOf(ByteView binary, std::size_t offset, std::size_t bytes);

/// Of a table that the runtime reads with no checks, so that it is loaded only as it was built.
[[nodiscard]] std::string hashOf(ByteView table);

}  // namespace n64opt::targets
