#include "lib/budget/pacing.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace n64opt::budget {

Pace paceOf(Work work, const Buffering& buffering) {
    // Many short cycles fit a whole number of times into the frames that are counted.
    constexpr int kSettling = 120;
    constexpr int kCounted = 840;
    const double field = 1000 / buffering.refreshHz;
    double written = 0;
    // Of the last frame, and of the one before it.
    std::array<double, 2> drawn{};
    std::array<double, 2> shown{};
    Pace pace;
    for (int frame = -kSettling; frame < kCounted; ++frame) {
        // A list's buffer is free once the RCP has run it, and a frame's once a later one is on the screen.
        const double begun = std::max(written, drawn[buffering.displayLists - 1]);
        written = begun + work.cpu;
        drawn = {std::max({written, drawn[0], shown[buffering.frames - 2]}) + work.rcp, drawn[0]};
        shown = {std::max(std::ceil(drawn[0] / field - 1e-6) * field, shown[0] + field), shown[0]};
        if (frame < 0) continue;
        pace.interval += (shown[0] - shown[1]) / kCounted;
        pace.delay += (shown[0] - begun) / kCounted;
    }
    return pace;
}

}  // namespace n64opt::budget
