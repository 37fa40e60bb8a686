#include "lib/budget/build_within.h"

#include <fmt/core.h>

#include "lib/budget/fit.h"
#include "lib/budget/summarize.h"

namespace n64opt::budget {
namespace {

using namespace pipeline;

std::size_t breachCount(const Asset& asset, const Budget& budget) {
    return breachesOf(summarize(asset, budget), {budget.firmest()}).size();
}

/// A map gives up the triangles that baking its light added, if it then breaks fewer limits.
Asset buildMap(const Budget& budget, Source source, Settings settings, Diagnostics diagnostics,
               const Progress& progress) {
    Asset asset = buildAsset(source, settings, diagnostics, progress);
    const std::size_t added = asset.level()->lightError.value_or(LightError{}).trianglesAdded;
    const std::size_t breaches = added > 0 ? breachCount(asset, budget) : 0;
    if (breaches == 0) return asset;
    settings.level.lightFaces = 0;
    Asset coarse = buildAsset(std::move(source), settings, std::move(diagnostics), progress);
    if (breachCount(coarse, budget) >= breaches) return asset;
    coarse.diagnostics.note(
        fmt::format("to fit its budget, it gave up the {} triangles that made its light finer", added));
    return coarse;
}

}  // namespace

Asset buildWithin(const Budget& budget, Source source, Settings settings, Diagnostics diagnostics,
                  const Progress& progress) {
    if (!budget.fit) return buildAsset(std::move(source), settings, std::move(diagnostics), progress);
    settings.willBeFitted = std::ranges::any_of(budget.limits, [](const Limit& limit) {
        return limit.metric == Metric::Triangles || limit.metric == Metric::Bytes;
    });
    Asset asset = source.map && settings.preset == Preset::Default
                      ? buildMap(budget, std::move(source), settings, std::move(diagnostics), progress)
                      : buildAsset(std::move(source), settings, std::move(diagnostics), progress);
    progress({"fitting"});
    fitToBudget(asset, settings, budget);
    return asset;
}

}  // namespace n64opt::budget
