// The simulator against the real microcode, a bit-accurate RDP, and a console.
#include "tests/support/reference.h"

#include <algorithm>

#include <gtest/gtest.h>

namespace n64opt::test {
namespace {

class Reference : public testing::Test {
protected:
    void SetUp() override {
        if (!hasShared()) GTEST_SKIP() << "needs the reference data";
    }
};

TEST_F(Reference, ScenesMatchInCyclesPixelCountsAndPictures) {
    const std::vector<SceneAccuracy> scenes = sceneAccuracies();
    ASSERT_FALSE(scenes.empty());
    for (const SceneAccuracy& scene : scenes) {
        EXPECT_LE(scene.cycleError, scene.f3dex3 ? 0.001 : 0.005) << scene.name;
        EXPECT_LE(scene.pixelCountError, 0.02) << scene.name;
        EXPECT_LT(scene.wrongPixels, 0.01) << scene.name;
    }
}

TEST_F(Reference, Fast64sListsMatchInCycles) {
    for (const CorpusModel& model : corpus()) EXPECT_LE(peerCycleError(model), 0.01) << model.name;
}

TEST_F(Reference, EveryFillIsWithinFivePercentOfTheConsole) {
    for (const FillTiming& timing : fillTimings())
        EXPECT_LE(simulatedFillError(timing), 0.05) << "row " << timing.id;
}

TEST_F(Reference, TheMemoryModelPredictsFillsThatItWasNotFittedTo) {
    // Each row is left out in turn, as for the figure in docs/simulator.md.
    const std::vector<double> errors = heldOutFillErrors(fillTimings().size());
    EXPECT_LE(std::ranges::max(errors), 0.062);
    EXPECT_LE(std::ranges::count_if(errors, [](double error) { return error > 0.05; }), 2);
}

}  // namespace
}  // namespace n64opt::test
