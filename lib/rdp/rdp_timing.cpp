#include "lib/rdp/rdp_timing.h"

#include <cmath>

namespace n64opt::rdp {
namespace {

/// Sixteen-bit pixels on a bus that moves eight bytes a clock.
constexpr double kClocksPerPixelMoved = 0.25;

double memoryClocks(const RunKind& kind, int pixels, const MemoryModel& model) {
    const int reads = int{kind.colorRead} + int{kind.depthRead};
    const int writes = int{kind.colorWrite} + int{kind.depthWrite};
    double clocks = (reads + writes) * (model.access - kClocksPerPixelMoved * (kRunPixels - pixels));
    if (reads > 0) clocks += model.readLatency;
    if (reads > 0 && writes > 0 && kind.twoCycle) clocks -= model.hiddenTurnaround;
    clocks -= model.rewriteSaving *
              (int{kind.colorRead && kind.colorWrite} + int{kind.depthRead && kind.depthWrite});

    if (kind.depthSharesBank && (kind.colorRead || kind.colorWrite) && (kind.depthRead || kind.depthWrite)) {
        // The order is colour read, Z read, colour write, Z write; only with all four do they alternate
        // twice.
        clocks += model.rowMiss * (reads + writes == 4 ? 4 : 2);
        if (writes == 2) clocks += model.dirtyRowMiss;
    }
    if (kind.video != Video::Off) clocks += model.videoShare * (reads + writes);
    if (kind.video == Video::Shared) clocks += model.videoRowMiss * writes;
    return clocks;
}

constexpr std::size_t kKinds = 2 * 2 * 2 * 2 * 2 * 3UL;

std::size_t indexOf(const RunKind& kind) {
    auto index = static_cast<std::size_t>(kind.video);
    for (const bool flag :
         {kind.twoCycle, kind.colorRead, kind.depthRead, kind.depthWrite, kind.depthSharesBank}) {
        index = index * 2 + (flag ? 1 : 0);
    }
    return index;
}

}  // namespace

double runClocks(const RunKind& kind, int pixels, const MemoryModel& model) {
    const double pipeline = pixels * (kind.twoCycle ? 2 : 1) + (kind.depthRead ? model.depthStall : 0);
    return std::pow(
        std::pow(pipeline, model.overlap) + std::pow(memoryClocks(kind, pixels, model), model.overlap),
        1 / model.overlap);
}

const RunTable& runTable(const RunKind& kind) {
    thread_local std::array<RunTable, kKinds> tables{};
    RunTable& table = tables[indexOf(kind)];
    if (table[0][1] == 0) {
        RunKind hidden = kind;
        hidden.colorWrite = hidden.depthWrite = false;
        RunKind drawn = kind;
        drawn.colorWrite = true;
        for (int pixels = 1; pixels <= kRunPixels; ++pixels) {
            table[0][pixels] = static_cast<float>(runClocks(hidden, pixels));
            table[1][pixels] = static_cast<float>(runClocks(drawn, pixels));
        }
    }
    return table;
}

}  // namespace n64opt::rdp
