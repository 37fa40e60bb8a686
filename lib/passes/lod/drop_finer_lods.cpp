#include "lib/passes/lod/drop_finer_lods.h"

namespace n64opt::passes {

bool dropFinerLods(LodDraft& draft) {
    Model& model = draft.model;
    bool changed = false;
    while (!model.lods.empty() && model.lods.front().maxPixels >= draft.largestPixels) {
        model.mesh = std::move(model.lods.front().mesh);
        model.lods.erase(model.lods.begin());
        changed = true;
    }
    // A mesh that was judged in pictures no larger than the screen cannot vouch for larger sizes.
    if (draft.artistsOwn || draft.largestPixels > kScreenHeight) return changed;
    std::optional<Mesh> finest = draft.search().cheapestAt(draft.largestPixels);
    if (!finest) return false;
    finest->plan.cullVolume = model.mesh.plan.cullVolume;
    model.mesh = std::move(*finest);
    return true;
}

}  // namespace n64opt::passes
