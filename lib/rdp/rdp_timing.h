// How long the RDP takes. docs/simulator.md says which of these figures were measured on a console.
#pragma once

#include <array>

#include "lib/rdp/simulation.h"

namespace n64opt::rdp {

/// The RDP reads and writes its images in runs of up to this many pixels of a span.
inline constexpr int kRunPixels = 8;

/// What a run of pixels asks of the pipeline and of memory.
struct RunKind {
    bool twoCycle = false;
    bool colorRead = false;
    bool depthRead = false;
    bool colorWrite = false;
    bool depthWrite = false;
    bool depthSharesBank = false;  ///< With the colour image.
    Video video = Video::Off;
};

/// The physical parameters of the model, in clocks, fitted to full-screen fills timed on a console.
struct MemoryModel {
    double access = 6.95;      ///< Moving one run to or from RDRAM, its 2 clocks of data included.
    double readLatency = 3.6;  ///< Waiting for the first read of a run.
    double hiddenTurnaround =
        0.65;                    ///< Two-cycle mode has the time to hide the turn from reading to writing.
    double rewriteSaving = 0.8;  ///< Writing back where the run has just read.
    double rowMiss = 1.35;       ///< Moving between colour and Z in one bank closes the open row...
    double dirtyRowMiss = 3.0;   ///< ...and costs more when both rows have been written.
    double videoShare = 0.56;    ///< Scan-out takes the bus first, which delays each access...
    double videoRowMiss = 0.9;   ///< ...and each write further if it shares the colour image's bank.
    double depthStall = 2.2;     ///< The pipeline waits for Z before it can compare.
    double overlap = 13.8;       ///< Pipeline and memory overlap as a norm of this order: nearly a maximum.
};

/// Clocks for one run of `pixels` pixels.
[[nodiscard]] double runClocks(const RunKind& kind, int pixels, const MemoryModel& model = {});

/// The same for each length, without and with the writes: a run that is wholly hidden makes none.
using RunTable = std::array<std::array<float, kRunPixels + 1>, 2>;
[[nodiscard]] const RunTable& runTable(const RunKind& kind);

/// Clocks for `bytes` of a span in fill or copy mode, which move eight a clock when video leaves them the
/// bus.
[[nodiscard]] inline double fillClocks(int bytes, Video video) {
    constexpr MemoryModel kModel;
    return bytes / 8.0 * (video == Video::Off ? 1 : 1 + kModel.videoShare / kModel.access);
}

namespace clocks {
inline constexpr int kPrimitive = 12;
inline constexpr int kOneCycleSpan = 4;
inline constexpr int kTwoCycleSpan = 6;
inline constexpr int kLineAboveScissor = 1;
inline constexpr int kCommandWord = 1;
inline constexpr int kLoadSync = 25;
inline constexpr int kTileSync = 33;
inline constexpr int kPipeSync = 50;
/// The rate of a texture load is disputed: designs imply 0.125 a byte, and one probe of a console gave this.
inline constexpr int kLoad = 15;
inline constexpr double kLoadPerByte = 0.418;
inline constexpr int kLoadPerRow = 10;
inline constexpr int kPerPaletteEntry = 1;
}  // namespace clocks

}  // namespace n64opt::rdp
