#include "lib/passes/level/trial.h"

#include "lib/judge/price.h"

namespace n64opt::passes {

Trial trialOf(const Level& level, const LevelDraft& draft) {
    const std::unique_ptr<targets::Artifact> artifact = draft.target.compile(level);
    return {.price = judge::priceOf(judge::costOf(*artifact, draft.trialViews, false)),
            .overCpu = judge::worstCpuOf(*artifact, draft.cpuViews) > draft.options.mostCpuMilliseconds};
}

Trial shedOccluders(const Trial& trial, Level& level, LevelDraft& draft) {
    if (!trial.overCpu || level.blockOccluders <= 1) return trial;
    level.blockOccluders = 1;
    draft.level.blockOccluders = 1;
    return trialOf(level, draft);
}

}  // namespace n64opt::passes
