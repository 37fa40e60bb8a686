// The lumps of an IBSP 46 file, as they are stored. Quake's axes have Z up, and its front faces run
// clockwise.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "lib/base/bytes.h"
#include "lib/image/image.h"
#include "lib/scene/bounds.h"

namespace n64opt::formats::quake {

/// A player is 56 units tall.
inline constexpr float kUnitsPerMetre = 32;
/// Twice what the engine allows.
inline constexpr float kFarthestCoordinate = 131072;
inline constexpr int kLightmapSide = 128;

[[nodiscard]] inline glm::vec3 withYUp(glm::vec3 quake) {
    return glm::vec3(quake.x, quake.z, -quake.y) + 0.0F;
}

struct Bsp {
    struct Range {
        std::uint32_t first;
        std::uint32_t count;
    };
    struct Shader {
        static constexpr std::uint32_t kSky = 0x4, kNoDraw = 0x80;
        static constexpr std::uint32_t kSolid = 0x1;
        std::array<char, 64> name;
        std::uint32_t flags;
        std::uint32_t contents;
    };
    struct Node {
        std::uint32_t plane;
        std::array<std::int32_t, 2> children;  ///< A negative c is leaf -c - 1.
        std::array<std::int32_t, 6> box;
    };
    struct Leaf {
        std::int32_t cluster;
        std::int32_t area;
        std::array<std::int32_t, 6> box;
        Range faces;
        Range brushes;
    };
    struct Reading {
        Box box;
        Range surfaces;
        Range brushes;
    };
    struct Brush {
        Range sides;
        std::uint32_t shader;
    };
    struct BrushSide {
        std::uint32_t plane;
        std::uint32_t shader;
    };
    struct Vertex {
        glm::vec3 position;
        glm::vec2 uv;
        glm::vec2 lightUv;
        glm::vec3 normal;
        Rgba color;
    };
    struct Surface {
        static constexpr std::int32_t kPlanar = 1, kPatch = 2, kMesh = 3;
        std::uint32_t shader;
        std::int32_t fog;
        std::int32_t type;
        Range vertices;
        Range indices;
        std::int32_t lightmap;
        std::array<std::int32_t, 4> lightmapPlace;
        std::array<glm::vec3, 4> lightmapAxes;
        std::uint32_t patchWidth;
        std::uint32_t patchHeight;
    };
    using Lightmap = std::array<std::array<std::uint8_t, 3>, std::size_t{kLightmapSide} * kLightmapSide>;

    std::vector<char> entities;
    std::vector<Shader> shaders;
    std::vector<Plane> planes;
    std::vector<Node> nodes;
    std::vector<Leaf> leaves;
    std::vector<Reading> models;
    std::vector<Brush> brushes;
    std::vector<BrushSide> brushSides;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Surface> surfaces;
    std::vector<Lightmap> lightmaps;
    std::vector<std::uint8_t> visibility;  ///< The number of clusters, the bytes in a row, and the rows.

    /// Calls `visit(number, name, lump)` for each lump that is kept here.
    static void forEachLump(auto& bsp, const auto& visit) {
        visit(0, "entities", bsp.entities);
        visit(1, "shaders", bsp.shaders);
        visit(2, "planes", bsp.planes);
        visit(3, "nodes", bsp.nodes);
        visit(4, "leaves", bsp.leaves);
        visit(7, "models", bsp.models);
        visit(8, "brushes", bsp.brushes);
        visit(9, "brush sides", bsp.brushSides);
        visit(10, "vertices", bsp.vertices);
        visit(11, "indices", bsp.indices);
        visit(13, "faces", bsp.surfaces);
        visit(14, "lightmaps", bsp.lightmaps);
        visit(16, "visibility", bsp.visibility);
    }
};

struct BspHeader {
    std::array<char, 4> magic{'I', 'B', 'S', 'P'};
    std::int32_t version = 46;
    std::array<Bsp::Range, 17> lumps{};
};

/// Throws unless each index that we follow is in range, and each position and plane is finite.
[[nodiscard]] Bsp parseBsp(ByteView bytes);

}  // namespace n64opt::formats::quake
