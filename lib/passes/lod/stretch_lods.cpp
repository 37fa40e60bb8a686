#include "lib/passes/lod/stretch_lods.h"

#include <algorithm>

namespace n64opt::passes {

bool stretchLods(LodDraft& draft) {
    bool grew = false;
    double above = std::min(kLodSizes.front(), draft.largestPixels);
    for (Lod& lod : draft.model.lods) {
        above = largestSizeOf(lod.mesh, draft.reference, lod.maxPixels, above);
        grew = grew || above > lod.maxPixels;
        lod.maxPixels = above;
    }
    return grew;
}

}  // namespace n64opt::passes
