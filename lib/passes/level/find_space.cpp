#include "lib/passes/level/find_space.h"

#include <utility>

#include "lib/judge/standard_views.h"
#include "lib/passes/level/make_blocks.h"

namespace n64opt::passes {
namespace {

constexpr std::size_t kTrialViews = 64;
/// In degrees. Turning by it each time spreads any number of views evenly.
constexpr float kGoldenAngle = 137.5F;
/// About as many as a map has spawn points.
constexpr std::size_t kMadeUpViewpoints = 12;

}  // namespace

void findSpace(LevelDraft& draft, bool thorough) {
    Level& level = draft.level;
    const LevelSpace& space =
        draft.space.emplace(level.mesh, std::exchange(level.map, {}), level.metre, thorough);
    level.floors = space.floors;
    if (level.viewpoints.empty()) {
        for (std::size_t i = 0; i < kMadeUpViewpoints; ++i) level.viewpoints.push_back({space.floorAt(i)});
    }
    // They are at other places than the observers that the blocks are made for.
    for (std::size_t i = 0; i < kTrialViews; ++i)
        draft.trialViews.push_back({space.floorAt(kObservers + i), kGoldenAngle * static_cast<float>(i)});
    draft.cpuViews = judge::standardViews(draft.trialViews);
}

}  // namespace n64opt::passes
