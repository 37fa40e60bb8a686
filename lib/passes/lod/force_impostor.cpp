#include "lib/passes/lod/force_impostor.h"

#include <algorithm>

#include "lib/passes/lod/impostor_search.h"

namespace n64opt::passes {

bool forceImpostor(LodDraft& draft, double pixels, Diagnostics& diagnostics) {
    std::optional<Impostor>& impostor = draft.model.impostor;
    impostor = findImpostor(draft.reference,
                            {.pixels = pixels, .mostBytes = draft.impostorAllowance(), .forced = true});
    if (!impostor) {
        diagnostics.warn(
            "has no impostor: a picture cannot stand for translucent faces, swapped textures or very thin "
            "shapes");
        return false;
    }
    draft.allowance -= std::min(draft.allowance, draft.bytesAddedBy(*impostor));
    return true;
}

}  // namespace n64opt::passes
