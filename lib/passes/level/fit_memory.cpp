#include "lib/passes/level/fit_memory.h"

#include <fmt/core.h>

#include "lib/passes/level/lay_out.h"
#include "lib/passes/level/trial.h"

namespace n64opt::passes {
namespace {

/// Three screen buffers, and 1 MB of game.
constexpr int kBytesOfGame = 3 * kMegabyte / 2;
/// By then a cell may see seven times as much as it did, and few are left to join.
constexpr int kMostRounds = 6;
constexpr double kFirstSlack = 0.1;

/// Cells that see more give the CPU more blocks to test.
void keepCpuWithinLimit(LevelDraft& draft) {
    Trial trial = shedOccluders(trialOf(draft.level, draft), draft.level, draft);
    while (trial.overCpu && draft.plan.partition + 1 < draft.partitions.size()) {
        ++draft.plan.partition;
        draft.level = laidOut(draft, draft.plan);
        trial = trialOf(draft.level, draft);
    }
}

}  // namespace

bool fitMemory(LevelDraft& draft, Diagnostics& diagnostics) {
    const int console = draft.options.consoleBytes;
    const auto bytes = [&] { return static_cast<double>(draft.target.compile(draft.level)->size().binary); };
    const auto fits = [&] { return bytes() <= console - kBytesOfGame; };
    if (fits()) return false;

    for (int round = 0; round < kMostRounds; ++round) {
        draft.plan.mostPainted = draft.plan.mostPainted * 2 / 3;
        draft.plan.cellSlack = 2 * draft.plan.cellSlack + kFirstSlack;
        draft.level = laidOut(draft, draft.plan);
        if (fits()) break;
    }
    keepCpuWithinLimit(draft);
    if (fits()) return true;
    diagnostics.warn(fmt::format(
        "takes {:.1f} MB, which leaves a game too little of its {} MB{}", bytes() / kMegabyte,
        console / kMegabyte,
        console < kExpandedMegabytes * kMegabyte ? "; with the Expansion Pak, set memory_mb to 8" : ""));
    return true;
}

}  // namespace n64opt::passes
