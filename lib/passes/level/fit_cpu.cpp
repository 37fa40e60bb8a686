#include "lib/passes/level/fit_cpu.h"

#include "lib/passes/level/lay_out.h"
#include "lib/passes/level/sample_pvs.h"
#include "lib/passes/level/trial.h"

namespace n64opt::passes {

bool fitCpu(LevelDraft& draft) {
    samplePvsRoughly(draft);
    Level level = laidOut(draft, draft.plan);
    const Trial first = trialOf(level, draft);
    Trial trial = shedOccluders(first, level, draft);
    while (trial.overCpu && draft.plan.partition + 1 < draft.partitions.size()) {
        ++draft.plan.partition;
        trial = trialOf(laidOut(draft, draft.plan), draft);
    }
    draft.price = trial.price;
    draft.pvs = {};
    return first.overCpu;
}

}  // namespace n64opt::passes
