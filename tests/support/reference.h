// The simulator against the reference data, for the tests and the benchmark.
#pragma once

#include <string>
#include <vector>

#include "lib/judge/likeness.h"
#include "lib/judge/turntable.h"
#include "lib/rdp/rdp_timing.h"
#include "tests/support/workspace.h"

namespace n64opt::test {

/// Each error is a share of the reference's figure, without its sign.
struct SceneAccuracy {
    std::string name;
    bool f3dex3;
    double cycleError;
    double pixelCountError;
    double wrongPixels;  ///< Of the whole screen, by the 3x3 rule at 16 of 255.
};
[[nodiscard]] std::vector<SceneAccuracy> sceneAccuracies();

/// A corpus model, and Fast64's tuned list for it.
struct CorpusModel {
    std::string name;
    Path source;
    Path geometry;
    Bytes peerBytes;
    std::uint32_t peerEntry;
    Box peerBounds;
    bool peerIsLit;
    std::array<double, 5> peerComputeCycles;  ///< On the real microcode, at each standard size.

    [[nodiscard]] judge::Turntable peer() const;
};
[[nodiscard]] std::vector<CorpusModel> corpus();

/// How far a list's pictures are from the ray-traced source's, at 200 pixels over the standard directions.
[[nodiscard]] std::array<judge::Difference, 2> distancesFromSource(
    const Path& source, const std::array<judge::Turntable, 2>& subjects);

/// The largest error in compute cycles over the standard sizes.
[[nodiscard]] double peerCycleError(const CorpusModel& model);

/// A full-screen rectangle, as timed on a console.
struct FillTiming {
    int id;
    rdp::RunKind kind;
    bool alphaFails;
    double clocks;
};
[[nodiscard]] std::vector<FillTiming> fillTimings();

/// The error of a frame that draws that rectangle, through the whole simulator.
[[nodiscard]] double simulatedFillError(const FillTiming& timing);

/// Fits the memory model's parameters to some rows, starting from round guesses.
[[nodiscard]] rdp::MemoryModel fitMemoryModel(const std::vector<FillTiming>& rows);

/// The error of each row when the model is fitted to the others, in `folds` interleaved groups.
[[nodiscard]] std::vector<double> heldOutFillErrors(std::size_t folds);

}  // namespace n64opt::test
