#include "lib/passes/lod/choose_chain.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace n64opt::passes {
namespace {

/// Costs are compared as logarithms, so these are shares of the cost at one size: what any level must save,
/// and what one that takes the whole allowance must save besides.
constexpr double kLeastSaving = 0.03;
constexpr double kWorthOfAllowance = 0.15;
/// An impostor gives way to a mesh outside the directions that it covers.
constexpr double kShareOfViewsCovered = 0.9;
/// Levels are priced a little below the sizes that they were made for.
constexpr double kWithinRange = 0.98;
/// Its share of `lod_dl` and of the runtime's tables.
constexpr std::size_t kBytesToChooseALevel = 48;

struct Option {
    double maxPixels;
    std::size_t bytes;
    std::vector<double> costs;  ///< At each size; infinite where it may not be used.
};

Option measure(const judge::Subject& subject, double maxPixels, std::size_t bytes,
               std::span<const double> sizes) {
    Option option{maxPixels, bytes + kBytesToChooseALevel, {}};
    for (const double size : sizes) {
        const double pixels = size * kWithinRange;
        // A little of the other processor's time counts, since a game has more to draw than this.
        const judge::Cost cost = pixels > maxPixels
                                     ? judge::Cost{}
                                     : subject.cost(pixels, std::span(judge::kStandardDirections).first(4));
        option.costs.push_back(pixels > maxPixels
                                   ? HUGE_VAL
                                   : std::log(cost.larger + 0.25 * (cost.rsp + cost.rdp - cost.larger)));
    }
    return option;
}

std::size_t bytesSharedWith(const Mesh& full, const Mesh& level) {
    std::set<const Texture*> shared;
    for (const Material& material : level.materials) {
        if (material.texture && std::ranges::count(full.materials, material.texture, &Material::texture) > 0)
            shared.insert(material.texture.get());
    }
    std::size_t bytes = 0;
    for (const Texture* texture : shared) bytes += texture->bytes();
    return bytes;
}

/// The lower the better. The levels are those with their bit set in `mask`.
double scoreOf(const Option& full, std::span<const Option> levels, unsigned mask, const Option* impostor,
               std::size_t mostBytes) {
    std::vector<double> costs = full.costs;
    std::size_t bytes = kBytesToChooseALevel;
    double score = 0;
    const auto add = [&](const Option& option, double share) {
        bytes += option.bytes;
        score += kLeastSaving;
        for (std::size_t i = 0; i < costs.size(); ++i) {
            if (option.costs[i] < HUGE_VAL) costs[i] = std::lerp(costs[i], option.costs[i], share);
        }
    };
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if ((mask >> i & 1U) == 0) continue;
        if (impostor != nullptr && levels[i].maxPixels <= impostor->maxPixels) return HUGE_VAL;
        add(levels[i], 1);
    }
    if (impostor != nullptr) add(*impostor, kShareOfViewsCovered);
    if (bytes > mostBytes) return HUGE_VAL;
    // The largest size counts double, since a share of its cost is the most cycles.
    return std::accumulate(costs.begin(), costs.end(), score + (costs.empty() ? 0 : costs.front())) +
           kWorthOfAllowance * static_cast<double>(bytes) / static_cast<double>(mostBytes);
}

}  // namespace

void chooseChain(Scene& scene, const Original& original, std::vector<Lod> levels,
                 std::vector<Impostor> impostors, std::span<const double> sizes, std::size_t mostBytes) {
    const gbi::Microcode& microcode = *original.subject.asset.microcode;
    const Option full = measure(original.subject, HUGE_VAL, 0, sizes);
    std::vector<Option> meshes;
    for (const Lod& level : levels) {
        const judge::Specimen specimen(level.mesh, microcode, scene.bounds);
        meshes.push_back(measure(
            specimen.subject(), level.maxPixels,
            specimen.bytes() - std::min(bytesSharedWith(scene.mesh, level.mesh), specimen.bytes()), sizes));
    }
    std::vector<Option> pictures;
    for (const Impostor& impostor : impostors) {
        const judge::Specimen specimen(impostor, microcode, scene.bounds);
        pictures.push_back(measure(specimen.subject(), impostor.maxPixels, specimen.bytes(), sizes));
    }

    // There are so few that every combination can be tried.
    std::tuple<double, unsigned, std::size_t> best{HUGE_VAL, 0, pictures.size()};
    for (unsigned mask = 0; mask < 1U << meshes.size(); ++mask) {
        for (std::size_t i = 0; i <= pictures.size(); ++i) {
            const double score =
                scoreOf(full, meshes, mask, i < pictures.size() ? &pictures[i] : nullptr, mostBytes);
            if (score < std::get<0>(best)) best = {score, mask, i};
        }
    }
    const auto [score, mask, picture] = best;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if ((mask >> i & 1U) != 0) scene.lods.push_back(std::move(levels[i]));
    }
    if (picture < impostors.size()) scene.impostor = std::move(impostors[picture]);
}

}  // namespace n64opt::passes
