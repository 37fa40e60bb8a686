#include "lib/passes/level/fit_memory.h"

#include <fmt/core.h>

#include "lib/passes/level/lay_out.h"

namespace n64opt::passes {
namespace {

/// What a 4 MB console has left after three screen buffers and 1 MB of game.
constexpr std::size_t kMostBytes = 2'621'440;
/// By then a cell may see seven times as much as it did, and few are left to join.
constexpr int kMostRounds = 6;
constexpr double kFirstSlack = 0.1;

}  // namespace

bool fitMemory(LevelDraft& draft, Diagnostics& diagnostics) {
    const auto bytes = [&] { return draft.target.compile(draft.level)->size().binary; };
    int rounds = 0;
    for (std::size_t size = bytes(); size > kMostBytes; size = bytes()) {
        if (rounds == kMostRounds) {
            diagnostics.warn(fmt::format("takes {:.1f} MB, so a game with it needs the Expansion Pak",
                                         static_cast<double>(size) / kMegabyte));
            break;
        }
        ++rounds;
        draft.plan.mostPainted = draft.plan.mostPainted * 2 / 3;
        draft.plan.cellSlack = 2 * draft.plan.cellSlack + kFirstSlack;
        draft.level = laidOut(draft, draft.plan);
    }
    return rounds > 0;
}

}  // namespace n64opt::passes
