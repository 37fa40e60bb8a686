#include "formats/read/quake/bsp_file.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include <fmt/core.h>

#include "formats/read/model.h"
#include "formats/read/source_builder.h"
#include "lib/base/error.h"

namespace n64opt::formats::quake {
namespace {

static_assert(std::endian::native == std::endian::little, "lumps are copied as they are");
static_assert(sizeof(Bsp::Surface) == 104 && sizeof(Bsp::Vertex) == 44 && sizeof(Bsp::Leaf) == 48);

constexpr std::uint32_t kMostBrushSides = 1024;
constexpr std::uint32_t kMostSidesInAll = 1'000'000;

void require(bool fine, std::string_view kind, std::size_t index, std::string_view fault) {
    if (!fine) throw Error(fmt::format("is damaged: {} {} {}", kind, index, fault));
}

bool within(Bsp::Range range, std::size_t size) {
    return range.count == 0 || std::uint64_t{range.first} + range.count <= size;
}

void checkSurfaces(const Bsp& bsp) {
    std::size_t triangles = 0;
    for (std::size_t i = 0; i < bsp.surfaces.size(); ++i) {
        const Bsp::Surface& surface = bsp.surfaces[i];
        require(surface.shader < bsp.shaders.size(), "face", i, "names a shader that is not there");
        require(within(surface.vertices, bsp.vertices.size()), "face", i,
                "names vertices that are not there");
        if (surface.type == Bsp::Surface::kPatch) {
            require(std::min(surface.patchWidth, surface.patchHeight) >= 3 &&
                        surface.patchWidth % 2 + surface.patchHeight % 2 == 2 &&
                        std::uint64_t{surface.patchWidth} * surface.patchHeight == surface.vertices.count,
                    "face", i, "is a patch whose control points are not a grid with odd sides");
            checkTriangleCount(triangles += surface.vertices.count);
        } else if (surface.type == Bsp::Surface::kPlanar || surface.type == Bsp::Surface::kMesh) {
            require(within(surface.indices, bsp.indices.size()) && surface.indices.count % 3 == 0, "face", i,
                    "names indices that are not there");
            checkTriangleCount(triangles += surface.indices.count / 3);
            for (std::uint32_t k = 0; k < surface.indices.count; ++k) {
                require(bsp.indices[surface.indices.first + k] < surface.vertices.count, "face", i,
                        "uses a vertex that is not one of its own");
            }
        }
    }
    for (std::size_t i = 0; i < bsp.vertices.size(); ++i) {
        require(
            glm::all(glm::lessThanEqual(glm::abs(bsp.vertices[i].position), glm::vec3(kFarthestCoordinate))),
            "vertex", i, "has a position far outside any map");
    }
}

void checkTree(const Bsp& bsp) {
    for (std::size_t i = 0; i < bsp.planes.size(); ++i) {
        require(glm::length(bsp.planes[i].normal) < 1.01F && std::abs(bsp.planes[i].distance) < 1e9F, "plane",
                i, "is not a plane");
    }
    std::vector<int> depths(bsp.nodes.size());
    for (std::size_t i = 0; i < bsp.nodes.size(); ++i) {
        require(bsp.nodes[i].plane < bsp.planes.size(), "node", i, "names a plane that is not there");
        require(depths[i] < kDeepestNesting, "node", i, "is nested too deep");
        for (const std::int64_t child : bsp.nodes[i].children) {
            require(child < 0 ? -child <= std::ssize(bsp.leaves)
                              : child > static_cast<std::int64_t>(i) && child < std::ssize(bsp.nodes) &&
                                    depths[child] == 0,
                    "node", i, "has a child that is not there, or is not its own");
            if (child >= 0) depths[child] = depths[i] + 1;
        }
    }
    for (std::size_t i = 0; i < bsp.leaves.size(); ++i)
        require(bsp.leaves[i].cluster < std::ssize(bsp.leaves), "leaf", i,
                "names a cluster that is not there");
}

void checkModels(const Bsp& bsp) {
    if (bsp.models.empty()) throw Error("is damaged: it has no world model");
    for (std::size_t i = 0; i < bsp.models.size(); ++i) {
        require(within(bsp.models[i].surfaces, bsp.surfaces.size()) &&
                    within(bsp.models[i].brushes, bsp.brushes.size()),
                "model", i, "names faces or brushes that are not there");
    }
    std::size_t sides = 0;
    for (std::size_t i = 0; i < bsp.brushes.size(); ++i) {
        const Bsp::Brush& brush = bsp.brushes[i];
        require(within(brush.sides, bsp.brushSides.size()) && brush.shader < bsp.shaders.size(), "brush", i,
                "names sides or a shader that are not there");
        sides += brush.sides.count;
        if (brush.sides.count > kMostBrushSides || sides > kMostSidesInAll) {
            throw Error(fmt::format("has too many brush sides; the limit is {} on a brush and {} in all",
                                    kMostBrushSides, kMostSidesInAll));
        }
    }
    for (std::size_t i = 0; i < bsp.brushSides.size(); ++i)
        require(bsp.brushSides[i].plane < bsp.planes.size(), "brush side", i,
                "names a plane that is not there");
}

}  // namespace

Bsp parseBsp(ByteView bytes) {
    BspHeader header;
    if (bytes.size() < sizeof header) throw Error("is too short to be a Quake 3 map");
    std::memcpy(&header, bytes.data(), sizeof header);
    if (header.magic != BspHeader{}.magic) throw Error("is not a Quake 3 map: it does not start with IBSP");
    if (header.version != BspHeader{}.version)
        throw Error(
            fmt::format("is a map of IBSP version {}; only Quake 3's, 46, can be read", header.version));

    Bsp bsp;
    Bsp::forEachLump(bsp, [&](std::size_t number, std::string_view name, auto& lump) {
        const Bsp::Range range = header.lumps[number];
        if (!within(range, bytes.size()) || range.count % sizeof(lump[0]) != 0)
            throw Error(fmt::format("is damaged or cut short: its {} do not fit the file", name));
        lump.resize(range.count / sizeof(lump[0]));
        if (!lump.empty()) std::memcpy(lump.data(), &bytes[range.first], range.count);
    });
    checkSurfaces(bsp);
    checkTree(bsp);
    checkModels(bsp);
    return bsp;
}

}  // namespace n64opt::formats::quake
