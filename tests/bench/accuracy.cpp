#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "tests/bench/bench.h"

namespace n64opt::bench {
namespace {

void printRow(std::string_view what, const std::vector<double>& errors) {
    fmt::print("| {} | {} | {:.2f}% | {:.2f}% |\n", what, errors.size(),
               100 * std::accumulate(errors.begin(), errors.end(), 0.0) / static_cast<double>(errors.size()),
               100 * std::ranges::max(errors));
}

template <class Items, class Error>
std::vector<double> errorsOf(const Items& items, Error error) {
    std::vector<double> errors(items.size());
    std::ranges::transform(items, errors.begin(), [&](const auto& item) { return std::invoke(error, item); });
    return errors;
}

}  // namespace

void printAccuracy() {
    using test::SceneAccuracy;
    fmt::print("| Figure | Cases | Mean error | Worst |\n|---|--:|--:|--:|\n");
    const std::vector<SceneAccuracy> scenes = test::sceneAccuracies();
    for (const bool f3dex3 : {false, true}) {
        std::vector<SceneAccuracy> some = scenes;
        std::erase_if(some, [&](const SceneAccuracy& scene) { return scene.f3dex3 != f3dex3; });
        printRow(f3dex3 ? "RSP compute cycles, F3DEX3 scenes" : "RSP compute cycles, F3DEX2 scenes",
                 errorsOf(some, &SceneAccuracy::cycleError));
    }
    printRow("RSP compute cycles, Fast64's lists, worst of five sizes",
             errorsOf(test::corpus(), test::peerCycleError));
    printRow("Pixels walked, written and filled", errorsOf(scenes, &SceneAccuracy::pixelCountError));
    printRow("Wrong pixels, 3x3 rule at 16 of 255", errorsOf(scenes, &SceneAccuracy::wrongPixels));
    printRow("RDP time of a full-screen fill", errorsOf(test::fillTimings(), test::simulatedFillError));
    printRow("The same, each row predicted from a fit to the others",
             test::heldOutFillErrors(test::fillTimings().size()));

    const rdp::MemoryModel m = test::fitMemoryModel(test::fillTimings());
    fmt::print(
        "\nMemoryModel fitted to all rows: {:.2f}, {:.2f}, {:.2f}, {:.2f}, {:.2f}, {:.2f}, {:.2f}, {:.2f}, "
        "{:.2f}, {:.1f}\n",
        m.access, m.readLatency, m.hiddenTurnaround, m.rewriteSaving, m.rowMiss, m.dirtyRowMiss, m.videoShare,
        m.videoRowMiss, m.depthStall, m.overlap);
}

}  // namespace n64opt::bench
