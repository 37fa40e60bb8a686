#include "lib/passes/level/level_space.h"

#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

constexpr std::size_t kMostFloors = 8192;

Box roomAround(const Mesh& mesh, float metre) {
    const Box bounds = boundsOf(mesh);
    return bounds.grown(bounds.diagonal() / 8 + 4 * metre);
}

MapData mapDataFor(const Mesh& mesh, const Box& room) {
    MapData map{{}, mesh, {CellTree::around(room), {}}, {}};
    std::erase_if(map.solid.faces,
                  [&](const Face& face) { return mesh.materials[face.material].layer != Layer::Opaque; });
    return map;
}

}  // namespace

LevelSpace::LevelSpace(const Mesh& mesh, std::optional<MapData> source, float metre, bool thorough)
    : room(roomAround(mesh, metre)),
      floors(eyesOverFloors(mesh, metre)),
      map(source ? std::move(*source) : mapDataFor(mesh, room)) {
    const CellTree& clusters = map.clusters.tree;
    std::erase_if(floors, [&](glm::vec3 eye) { return clusters.cellAt(eye) == CellTree::kNoCell; });
    cells = thorough ? cutCells(clusters, room, mesh, floors, metre) : CutCells{clusters, {}, {}};
    floors.resize(std::min(floors.size(), kMostFloors));
    if (map.reachable.empty()) map.reachable = openPlaces(map.solid, floors, room.grown(-metre));
    if (thorough) {
        const CameraSpace& space = cameras.emplace(cells, map.solid, map.reachable, metre);
        std::erase_if(floors, [&](glm::vec3 eye) { return !space.holds(eye); });
    }
    if (floors.empty()) floors = map.reachable;
}

}  // namespace n64opt::passes
