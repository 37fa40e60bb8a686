#include "lib/passes/level/make_blocks.h"

#include "lib/base/parallel.h"
#include "lib/passes/level/map_visibility.h"
#include "lib/passes/level/partition.h"

namespace n64opt::passes {
namespace {

std::vector<Observer> observersIn(const Mesh& mesh, const LevelSpace& space, const MapVisibility& own) {
    std::optional<PvsSampler> sampler;
    if (space.cameras) sampler.emplace(mesh);
    std::vector<Observer> observers(kObservers);
    parallelFor(kObservers, [&](std::size_t i) {
        const glm::vec3 eye = space.floorAt(i);
        observers[i] = {eye, own.facesSeenFrom(space.map.clusters.tree.cellAt(eye))};
        if (sampler && space.cameras->holds(eye))
            observers[i].sees =
                sampler->glance(space.cameras->eyesIn(space.cells.tree.cellAt(eye)), observers[i].sees);
    });
    return observers;
}

}  // namespace

void makeBlocks(LevelDraft& draft) {
    const Level& level = draft.level;
    const LevelSpace& space = *draft.space;
    const MapVisibility own(level.mesh, space.map.clusters, level.metre);
    switch (draft.options.blocks) {
        case Blocks::Auto:
            draft.partitions = partitionsFor(level.mesh, observersIn(level.mesh, space, own), level.metre,
                                             draft.options.paintInOrder, draft.target.traits().prices);
            break;
        case Blocks::Material: draft.partitions = {blocksByMaterial(level.mesh)}; break;
        case Blocks::Face: draft.partitions = {blocksByFace(level.mesh)}; break;
    }
    draft.mapSets = own.blocksSeen(draft.partitions[0]);
    // Where the cells are the map's own clusters, that is the PVS.
    draft.pvs = {space.cameras ? std::vector<Bits>{} : draft.mapSets, {}};
}

}  // namespace n64opt::passes
