#include "lib/passes/lod/find_impostors.h"

#include <algorithm>

#include "lib/passes/lod/impostor_search.h"

namespace n64opt::passes {
namespace {

/// A flat picture shows from so near, however many there are.
constexpr double kLargestImpostor = 60;
/// Below this, a mesh has as few triangles as an impostor.
constexpr double kSmallestImpostor = 10;
/// An impostor is sought just below a mesh's size, so that the mesh can stay for the directions it lacks.
constexpr double kJustBelow = 0.99;

}  // namespace

bool findImpostors(LodDraft& draft) {
    const std::vector<Lod>& own = draft.model.lods;
    const double limit = own.empty() ? kLargestImpostor : std::min(own.back().maxPixels, kLargestImpostor);
    for (std::size_t i = draft.sizes.size(); i-- > 0 && draft.sizes[i] < limit;) {
        if (draft.sizes[i] < kSmallestImpostor) continue;
        std::optional<Impostor> impostor = findImpostor(
            draft.reference, {.pixels = draft.sizes[i] * kJustBelow, .mostBytes = draft.impostorAllowance()});
        if (!impostor) break;
        draft.impostors.push_back(std::move(*impostor));
    }
    return !draft.impostors.empty();
}

}  // namespace n64opt::passes
