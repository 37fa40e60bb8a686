#include "formats/read/quake/space.h"

#include <algorithm>
#include <cstring>

#include "lib/base/error.h"
#include "lib/scene/geometry.h"

namespace n64opt::formats::quake {
namespace {

Plane planeOf(const Bsp& bsp, std::uint32_t index) {
    return {withYUp(bsp.planes[index].normal), bsp.planes[index].distance};
}

/// Calls `visit` with the planes, which face outwards, of each solid brush of the world.
void forEachSolidBrush(const Bsp& bsp, const auto& visit) {
    std::vector<Plane> planes;
    for (std::uint32_t i = 0; i < bsp.models[0].brushes.count; ++i) {
        const Bsp::Brush& brush = bsp.brushes[bsp.models[0].brushes.first + i];
        if ((bsp.shaders[brush.shader].contents & Bsp::Shader::kSolid) == 0 || brush.sides.count < 4)
            continue;
        planes.clear();
        for (std::uint32_t side = 0; side < brush.sides.count; ++side)
            planes.push_back(planeOf(bsp, bsp.brushSides[brush.sides.first + side].plane));
        visit(planes);
    }
}

}  // namespace

VisibleSets clustersOf(const Bsp& bsp) {
    VisibleSets clusters;
    CellTree& tree = clusters.tree;
    const auto linkTo = [&](std::int32_t child) {
        if (child >= 0) return child;
        const int cluster = std::max(bsp.leaves[-child - 1].cluster, CellTree::kNoCell);
        tree.cellCount = std::max(tree.cellCount, static_cast<std::size_t>(cluster + 1));
        return CellTree::leafOf(cluster);
    };
    for (const Bsp::Node& node : bsp.nodes)
        tree.nodes.push_back(
            {planeOf(bsp, node.plane), {linkTo(node.children[0]), linkTo(node.children[1])}});
    if (!tree.nodes.empty()) tree.root = 0;

    struct {
        std::uint32_t rows;
        std::uint32_t rowBytes;
    } size{};
    if (bsp.visibility.size() <= sizeof size) return clusters;
    std::memcpy(&size, bsp.visibility.data(), sizeof size);
    if (size.rows < tree.cellCount || std::uint64_t{size.rowBytes} * 8 < tree.cellCount ||
        std::uint64_t{size.rows} * size.rowBytes > bsp.visibility.size() - sizeof size)
        throw Error("is damaged: its visibility does not cover its clusters");
    for (std::size_t from = 0; from < tree.cellCount; ++from) {
        Bits& set = clusters.sets.emplace_back(tree.cellCount);
        const std::uint8_t* row = &bsp.visibility[sizeof size + from * size.rowBytes];
        for (std::size_t to = 0; to < tree.cellCount; ++to) {
            if (to == from || (row[to / 8] >> to % 8 & 1U) != 0) set.add(to);
        }
    }
    return clusters;
}

Mesh solidBrushesOf(const Bsp& bsp) {
    Mesh mesh{{}, {Material{}}, {Part{}}, {}, {}};
    forEachSolidBrush(bsp, [&](std::span<const Plane> planes) {
        for (const Plane& plane : planes) {
            if (glm::length(plane.normal) < 0.5F) continue;
            const glm::vec3 center = plane.normal * plane.distance;
            const auto [u, v] = tangentsOf(plane.normal);
            constexpr float kFar = 2 * kFarthestCoordinate;
            std::vector polygon{center + u * kFar, center + v * kFar, center - u * kFar, center - v * kFar};
            for (const Plane& other : planes) {
                if (glm::dot(other.normal, plane.normal) < 0.99999F)
                    polygon = clipPolygon(polygon, other.flipped());
            }
            for (std::size_t i = 2; i < polygon.size(); ++i) {
                const Face face{{Corner{polygon[0]}, Corner{polygon[i - 1]}, Corner{polygon[i]}}};
                if (areaOf(face) > 0.5F) mesh.faces.push_back(face);
            }
        }
    });
    return mesh;
}

bool isInSolidBrush(const Bsp& bsp, glm::vec3 point) {
    bool inside = false;
    forEachSolidBrush(bsp, [&](std::span<const Plane> planes) {
        inside = inside ||
                 std::ranges::all_of(planes, [&](const Plane& plane) { return plane.heightOf(point) < 1; });
    });
    return inside;
}

}  // namespace n64opt::formats::quake
