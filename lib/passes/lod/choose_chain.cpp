#include "lib/passes/lod/choose_chain.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "lib/judge/price.h"

namespace n64opt::passes {
namespace {

/// Costs are compared as logarithms, so these are shares of the cost at one size: what any LOD must save,
/// and what one that takes the whole allowance must save besides.
constexpr double kLeastSaving = 0.03;
constexpr double kWorthOfAllowance = 0.15;
/// An impostor gives way to a mesh outside the directions that it covers.
constexpr double kShareOfViewsCovered = 0.9;
/// LODs are priced a little below the sizes that they were made for.
constexpr double kWithinRange = 0.98;

struct Option {
    double maxPixels;
    std::size_t bytes;
    std::vector<double> costs;  ///< At each size; infinite where it may not be used.
};

Option measure(const judge::Turntable& turntable, double maxPixels, std::size_t bytes,
               std::span<const double> sizes) {
    Option option{maxPixels, bytes, {}};
    for (const double size : sizes) {
        const double pixels = size * kWithinRange;
        option.costs.push_back(pixels > maxPixels ? HUGE_VAL
                                                  : std::log(judge::priceInChain(
                                                        turntable.cost(pixels, judge::kFewDirections))));
    }
    return option;
}

/// The lower the better. The LODs are those with their bit set in `mask`.
double scoreOf(const Option& full, std::span<const Option> lods, unsigned mask, const Option* impostor,
               std::size_t mostBytes) {
    std::vector<double> costs = full.costs;
    std::size_t bytes = 0;
    double score = 0;
    const auto add = [&](const Option& option, double share) {
        bytes += option.bytes;
        score += kLeastSaving;
        for (std::size_t i = 0; i < costs.size(); ++i) {
            if (option.costs[i] < HUGE_VAL) costs[i] = std::lerp(costs[i], option.costs[i], share);
        }
    };
    for (std::size_t i = 0; i < lods.size(); ++i) {
        if ((mask >> i & 1U) == 0) continue;
        if (impostor != nullptr && lods[i].maxPixels <= impostor->maxPixels) return HUGE_VAL;
        add(lods[i], 1);
    }
    if (impostor != nullptr) add(*impostor, kShareOfViewsCovered);
    if (bytes > mostBytes) return HUGE_VAL;
    // The largest size counts double, since a share of its cost is the most cycles.
    return std::accumulate(costs.begin(), costs.end(), score + (costs.empty() ? 0 : costs.front())) +
           kWorthOfAllowance * static_cast<double>(bytes) / static_cast<double>(mostBytes);
}

struct Chain {
    unsigned mask;         ///< A bit for each mesh that is in it.
    std::size_t impostor;  ///< Past the last, for none.
};

/// There are so few that every combination can be tried.
Chain bestChain(const Option& kept, std::span<const Option> meshes, std::span<const Option> impostors,
                std::size_t mostBytes) {
    Chain best{0, impostors.size()};
    double least = HUGE_VAL;
    for (unsigned mask = 0; mask < 1U << meshes.size(); ++mask) {
        for (std::size_t i = 0; i <= impostors.size(); ++i) {
            const double score =
                scoreOf(kept, meshes, mask, i < impostors.size() ? &impostors[i] : nullptr, mostBytes);
            if (score < least) {
                least = score;
                best = {mask, i};
            }
        }
    }
    return best;
}

}  // namespace

bool chooseChain(LodDraft& draft) {
    Model& model = draft.model;
    const Reference& reference = draft.reference;
    std::vector<Lod> lods = std::exchange(draft.lods, {});
    std::vector<Impostor> impostors = std::exchange(draft.impostors, {});
    if (lods.empty() && impostors.empty()) return false;

    // What they must beat is the coarsest mesh that stays in any case.
    const Option kept =
        measure(reference.turntableOf(model.meshAt(model.lods.size())), HUGE_VAL, 0, draft.sizes);
    std::vector<Option> meshes;
    meshes.reserve(lods.size());
    for (const Lod& lod : lods)
        meshes.push_back(
            measure(reference.turntableOf(lod.mesh), lod.maxPixels, draft.bytesAddedBy(lod), draft.sizes));
    std::vector<Option> pictures;
    pictures.reserve(impostors.size());
    for (const Impostor& impostor : impostors)
        pictures.push_back(measure(reference.turntableOf(impostor), impostor.maxPixels,
                                   draft.bytesAddedBy(impostor), draft.sizes));

    const Chain best = bestChain(kept, meshes, pictures, draft.allowance);
    for (std::size_t i = 0; i < lods.size(); ++i) {
        if ((best.mask >> i & 1U) != 0) model.lods.push_back(std::move(lods[i]));
    }
    if (best.impostor < impostors.size()) model.impostor = std::move(impostors[best.impostor]);
    return true;
}

}  // namespace n64opt::passes
