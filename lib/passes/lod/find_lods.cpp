#include "lib/passes/lod/find_lods.h"

namespace n64opt::passes {

bool findLods(LodDraft& draft) {
    if (draft.allowance == 0) return false;
    const std::optional<Impostor>& forced = draft.model.impostor;
    for (const double pixels : draft.sizes) {
        if (forced && pixels <= forced->maxPixels) break;
        if (std::optional<Mesh> mesh = draft.search().cheapestAt(pixels))
            draft.lods.push_back({std::move(*mesh), pixels});
    }
    return !draft.lods.empty();
}

}  // namespace n64opt::passes
