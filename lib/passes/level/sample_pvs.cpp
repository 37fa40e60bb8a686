#include "lib/passes/level/sample_pvs.h"

#include "lib/passes/level/partition.h"

namespace n64opt::passes {
namespace {

void sample(LevelDraft& draft, const std::vector<bool>& cells, const std::function<void(double)>& done) {
    const Level& level = draft.level;
    draft.pvs =
        PvsSampler(level.mesh)
            .survey(*draft.space->cameras, cells, draft.partitions[0], draft.mapSets, level.metre, done);
}

}  // namespace

void samplePvsRoughly(LevelDraft& draft) {
    const CutCells& cells = draft.space->cells;
    std::vector<bool> wanted(cells.boxes.size());
    for (const Viewpoint& view : draft.trialViews) {
        if (const int cell = cells.tree.cellAt(view.eye); cell != CellTree::kNoCell) wanted[cell] = true;
    }
    sample(draft, wanted, [](double) {});
}

void samplePvs(LevelDraft& draft, const std::function<void(double)>& done) {
    std::vector<std::vector<Block>>& partitions = draft.partitions;
    const std::size_t finest = std::exchange(draft.plan.partition, 0);
    draft.mapSets = coarsen(draft.mapSets, partitions[0], partitions[finest]);
    partitions.erase(partitions.begin(), partitions.begin() + static_cast<std::ptrdiff_t>(finest));
    sample(draft, std::vector(draft.space->cells.boxes.size(), true), done);
}

}  // namespace n64opt::passes
