#include "lib/passes/level/choose_drawing.h"

#include <algorithm>
#include <cmath>

#include "lib/judge/standard_views.h"
#include "lib/passes/level/lay_out.h"
#include "lib/passes/level/trial.h"

namespace n64opt::passes {
namespace {

/// A larger ratio clips fewer triangles on the RSP, and leaves the RDP more to scissor.
constexpr int kUsualClipRatio = 4;
constexpr std::array kOtherClipRatios{6, 2};

// Bands bring near blocks first, for the Z test, and cost changes of material. In metres, these part a room
// from what is beyond it, or its near walls, its far ones and what is beyond.
constexpr float kUsualBand = 10;
constexpr std::array<float, 2> kTwoBands{6, 16};

/// The cheapest way so far to draw a level.
class Cheapest {
public:
    explicit Cheapest(LevelDraft& draft)
        : draft_(draft),
          level_(laidOut(draft, draft.plan)),
          trial_(shedOccluders(trialOf(level_, draft), level_, draft)) {}

    [[nodiscard]] bool overCpu() const { return trial_.overCpu; }

    /// Takes the plan if it is cheaper, or whatever it costs if it is `needed`. Returns whether it did.
    bool tryPlan(const BlockPlan& plan, bool needed = false) {
        const bool taken = tryLevel(laidOut(draft_, plan), needed);
        if (taken) draft_.plan = plan;
        return taken;
    }

    /// The same for one of the level's own members.
    template <class T>
    void tryValue(T Level::* member, const T& value) {
        Level changed = level_;
        changed.*member = value;
        if (tryLevel(std::move(changed), false)) draft_.level.*member = value;
    }

private:
    bool tryLevel(Level level, bool needed) {
        const Trial trial = trialOf(level, draft_);
        if (!needed && trial.price >= trial_.price) return false;
        level_ = std::move(level);
        trial_ = trial;
        return true;
    }

    LevelDraft& draft_;
    Level level_;
    Trial trial_;
};

}  // namespace

void drawAsUsual(LevelDraft& draft) {
    draft.level.bands = {kUsualBand * draft.level.metre};
    if (draft.target.traits().clipRatio) draft.level.clipRatio = kUsualClipRatio;
}

void chooseDrawing(LevelDraft& draft) {
    std::ranges::copy(judge::standardViews(draft.level.viewpoints), std::back_inserter(draft.cpuViews));
    Cheapest cheapest(draft);

    // Coarser blocks cost the CPU less, and at some point the RCP more.
    while (draft.plan.partition + 1 < draft.partitions.size()) {
        BlockPlan coarser = draft.plan;
        ++coarser.partition;
        if (!cheapest.tryPlan(coarser, cheapest.overCpu())) break;
    }
    if (draft.options.paintInOrder) {
        BlockPlan unpainted = draft.plan;
        unpainted.mostPainted = 0;
        cheapest.tryPlan(unpainted);
    }
    if (draft.target.traits().clipRatio) {
        for (const int ratio : kOtherClipRatios) cheapest.tryValue(&Level::clipRatio, ratio);
    }
    const float metre = draft.level.metre;
    cheapest.tryValue(&Level::bands, {});
    cheapest.tryValue(&Level::bands, {kTwoBands[0] * metre, kTwoBands[1] * metre});
}

}  // namespace n64opt::passes
