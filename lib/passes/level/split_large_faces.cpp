#include "lib/passes/level/split_large_faces.h"

#include <utility>

#include "lib/passes/level/lay_out.h"
#include "lib/passes/level/make_blocks.h"
#include "lib/passes/level/sample_pvs.h"
#include "lib/passes/level/trial.h"
#include "lib/passes/mesh/snap_to_grid.h"
#include "lib/scene/cut_edges.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {

bool splitLargeFaces(Mesh& mesh, float side) {
    const std::size_t before = mesh.faces.size();
    const EdgeCutter cutter = [&](const Face& face, const Corner& from, const Corner& to) {
        return areaOf(face) > side * side / 2 && mesh.materials[face.material].role == Role::Surface &&
                       glm::distance(from.position, to.position) >= longestEdge(face)
                   ? std::optional(0.5F)
                   : std::nullopt;
    };
    // Past this, the faces cost more than any clipping.
    while (mesh.faces.size() < before * 3 / 2 + 256 && cutEdges(mesh.faces, cutter)) snapToGrid(mesh);
    return mesh.faces.size() > before;
}

bool splitLargeFacesIfCheaper(LevelDraft& draft) {
    // A room's width. Larger faces are seldom wholly in view.
    constexpr float kSideInMetres = 7;
    Mesh split = draft.level.mesh;
    if (!splitLargeFaces(split, kSideInMetres * draft.level.metre)) return false;

    // Other faces need other blocks, and another PVS.
    Mesh mesh = std::exchange(draft.level.mesh, std::move(split));
    std::vector<std::vector<Block>> partitions = std::move(draft.partitions);
    std::vector<Bits> mapSets = std::move(draft.mapSets);
    makeBlocks(draft);
    samplePvsRoughly(draft);
    const bool cheaper = trialOf(laidOut(draft, draft.plan), draft).price < draft.price;
    draft.pvs = {};
    if (!cheaper) {
        draft.level.mesh = std::move(mesh);
        draft.partitions = std::move(partitions);
        draft.mapSets = std::move(mapSets);
    }
    return cheaper;
}

}  // namespace n64opt::passes
