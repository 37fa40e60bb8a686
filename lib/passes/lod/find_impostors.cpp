#include "lib/passes/lod/find_impostors.h"

#include <algorithm>
#include <ranges>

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
    for (const double size : draft.sizes | std::views::reverse) {
        if (size >= limit) break;
        if (size < kSmallestImpostor) continue;
        std::optional<Impostor> impostor = findImpostor(
            draft.reference, {.pixels = size * kJustBelow, .mostBytes = draft.impostorAllowance()});
        if (!impostor) break;
        draft.impostors.push_back(std::move(*impostor));
    }
    return !draft.impostors.empty();
}

}  // namespace n64opt::passes
