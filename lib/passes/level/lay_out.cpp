#include "lib/passes/level/lay_out.h"

#include <algorithm>

#include "lib/passes/level/distant_blocks.h"
#include "lib/passes/level/map_visibility.h"
#include "lib/passes/level/partition.h"
#include "lib/passes/level/sky_masks.h"

namespace n64opt::passes {
namespace {

std::vector<Box> cellBoxes(const Level& level, const LevelDraft& draft) {
    return level.visible.tree.boxesWithin(draft.space->room);
}

}  // namespace

void layOutBlocks(Level& level, const LevelDraft& draft, const BlockPlan& plan) {
    level.blocks = draft.partitions[plan.partition];
    level.visible = {draft.space->cells.tree, coarsen(draft.pvs.sets, draft.partitions[0], level.blocks)};
    if (plan.cellSlack > 0) joinCells(level.visible, plan.cellSlack);
    addSkyMasks(level, cellBoxes(level, draft));
    level.painted.clear();
}

bool paintInOrder(Level& level, const LevelDraft& draft, const BlockPlan& plan) {
    if (plan.mostPainted == 0) return false;
    level.painted = paintOrders(level, cellBoxes(level, draft), draft.pvs.hits, plan.mostPainted);
    return !std::ranges::all_of(level.painted, &std::vector<std::uint32_t>::empty);
}

Level laidOut(const LevelDraft& draft, const BlockPlan& plan) {
    Level level = draft.level;
    layOutBlocks(level, draft, plan);
    if (draft.options.distantBlocks) addDistantFaces(level.blocks, level.mesh);
    if (draft.options.paintInOrder) paintInOrder(level, draft, plan);
    return level;
}

Level drawableNow(const LevelDraft& draft) {
    Level level = draft.level;
    if (!level.blocks.empty()) return level;
    if (!draft.pvs.sets.empty()) {
        layOutBlocks(level, draft, draft.plan);
        return level;
    }
    const VisibleSets& clusters = draft.space ? draft.space->map.clusters : draft.level.map->clusters;
    level.blocks =
        draft.partitions.empty() ? blocksByFace(level.mesh) : draft.partitions[draft.plan.partition];
    level.visible = {clusters.tree,
                     MapVisibility(level.mesh, clusters, level.metre).blocksSeen(level.blocks)};
    return level;
}

}  // namespace n64opt::passes
