// Our C, compiled into a ROM, must draw in an emulator that other people wrote as it does in our simulator.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "formats/read/model.h"
#include "formats/write/embedded.h"
#include "formats/write/png.h"
#include "tests/support/assets.h"
#include "tests/support/console.h"
#include "tests/support/f3dex.h"
#include "tests/support/levels.h"
#include "tests/support/mips_level.h"
#include "tests/support/prop_scene.h"
#include "tests/support/skin.h"

namespace n64opt::test {
namespace {

/// The emulator draws with OpenGL: its outlines, filtering and cut-out edges differ by about a pixel.
constexpr double kTolerance = 0.03;

void expectSamePicture(const Image& emulated, const Image& simulated, double tolerance) {
    if (const char* folder = std::getenv("N64OPT_KEEP_PICTURES")) {
        const std::string name =
            Path(testing::UnitTest::GetInstance()->current_test_info()->name()).filename();
        Workspace().write(Path(folder) / (name + "-emulated.png"), formats::encodePng(emulated));
        Workspace().write(Path(folder) / (name + "-simulated.png"), formats::encodePng(simulated));
    }
    const judge::Difference difference = judge::compare(emulated, simulated, judge::kBackground);
    EXPECT_EQ(emulated.at(2, 2) == judge::kBackground, simulated.at(2, 2) == judge::kBackground);
    EXPECT_GT(difference.covered, 2000);
    EXPECT_LT(difference.share(), tolerance);
}

class Emulator : public testing::TestWithParam<std::tuple<const char*, pipeline::Preset>> {
protected:
    void SetUp() override {
        if (!hasEmulator()) GTEST_SKIP() << "needs mupen64plus, Xvfb and a MIPS compiler";
    }
};

TEST_P(Emulator, DrawsWhatTheSimulatorDraws) {
    const auto [sample, preset] = GetParam();
    const pipeline::Asset asset = pipeline::buildAsset(
        formats::readModel(sourceDir() / "sample_data" / sample).source, settingsFor(preset));
    const Workspace workspace;
    writeC(workspace, "model", asset);
    workspace.write("scene.c", "#include \"model.h\"\nconst Gfx* scene(void) { return model_dl; }\n");
    const Direction direction{30, 20};

    const Image emulated = drawInEmulator(workspace, {"model.c", "scene.c"},
                                          {orbitCamera(asset.scene().bounds, 200, direction)});

    expectSamePicture(emulated, simulate(asset, direction).picture, kTolerance);
    // From another side it must fail, or the comparison shows nothing.
    EXPECT_GT(judge::compare(emulated, simulate(asset, {75, 45}).picture, judge::kBackground).share(),
              3 * kTolerance);
}

TEST(EmulatedProps, TheCompiledRuntimeDrawsWhatTheSimulatorDraws) {
    if (!hasEmulator()) GTEST_SKIP() << "needs mupen64plus, Xvfb and a MIPS compiler";
    const PropScene scene;
    const Workspace workspace;

    const Image emulated = drawInEmulator(workspace, scene.writeSources(workspace, false), {scene.camera});

    // Nearly every pixel of a distant prop is on its outline.
    expectSamePicture(emulated, scene.simulate(true).picture, 3 * kTolerance);
}

TEST(EmulatedLevel, TheCompiledRuntimeDrawsWhatTheSimulatorDraws) {
    if (!hasEmulator()) GTEST_SKIP() << "needs mupen64plus, Xvfb and a MIPS compiler";
    const pipeline::Asset asset = buildCourtyard();
    const LevelViewer subject = viewerOf(asset);
    const Camera camera = subject.cameraAt(levelOf(asset).viewpoints[0]);
    const Workspace workspace;
    writeC(workspace, "courtyard", asset);
    for (const auto& [name, source] : formats::runtimeSources()) workspace.write(name, source);
    workspace.write("scene.c", R"(#include "courtyard.h"
#include "n64opt_runtime.h"
static const N64optCamera camera = )" +
                                   cameraInC(camera) + R"(;
const Gfx* scene(void) {
    static const N64optAsset level = {courtyard_level_table, courtyard_level_calls, 0};
    static Gfx list[N64OPT_LEVEL_COMMANDS(courtyard_LEVEL_BLOCKS)];
    static N64optScratch scratch[courtyard_LEVEL_BLOCKS];
    static const N64optLevelFrame frame = {&level, scratch, list, (u32)list, sizeof list / sizeof list[0], 0, 0};
    N64optLevelResult result;
    n64opt_draw_level(&camera, &frame, &result);
    return list;
})");

    const Image emulated = drawInEmulator(workspace, {"courtyard.c", "scene.c", "n64opt_level.c"}, {camera});

    expectSamePicture(emulated, pictureOf(subject, camera, judge::kBackground), kTolerance);
    const Image elsewhere = pictureOf(subject, subject.cameraAt(levelOf(asset).viewpoints[1]));
    EXPECT_GT(judge::compare(emulated, elsewhere, judge::kBackground).share(), 3 * kTolerance);
}

TEST(EmulatedFish, TheCompiledRuntimePosesItAsTheSimulatorDoes) {
    if (!hasEmulator()) GTEST_SKIP() << "needs mupen64plus, Xvfb and a MIPS compiler";
    pipeline::Settings settings;
    settings.preset = pipeline::Preset::Exact;
    const pipeline::Asset asset =
        pipeline::buildAsset(formats::readModel(sourceDir() / "sample_data/fish.glb").source, settings);
    const Direction direction{60, 15};
    const targets::FrameSetup setup{orbitCamera(asset.scene().bounds, 200, direction)};
    const glm::dmat4 model = f3dex::modelViewOf(setup);
    const Workspace workspace;
    writeC(workspace, "fish", asset);
    for (const auto& [name, source] : formats::runtimeSources()) workspace.write(name, source);
    workspace.write("scene.c", fmt::format(R"(#include "fish.h"
#include "n64opt_runtime.h"
const Gfx* scene(void) {{
    static const N64optPlace model = {{{{{{{0}, 0, 0, 0}}, {{0, {0}, 0, 0}}, {{0, 0, {0}, 0}}, {{{1}, {2}, {3}, 1}}}}}};
    static N64optJoint pose[fish_BONES];
    static N64optPlace bones[fish_BONES];
    static Mtx matrices[fish_MATRICES];
    static const Gfx list[] = {{{{{{0xDB060034, (u32)matrices - 0x80000000}}}}, gsSPBranchList(fish_posed_dl)}};
    n64opt_sample_clip(fish_rig, fish_clip_leap, 0.3f, 1, pose);
    n64opt_place_bones(fish_rig, pose, &model, bones);
    n64opt_write_matrices(fish_rig, bones, matrices);
    return list;
}})",
                                           model[0].x, model[3].x, model[3].y, model[3].z));

    const Image emulated =
        drawInEmulator(workspace, {"fish.c", "fish.clips.c", "scene.c", "n64opt_pose.c"}, setup);

    expectSamePicture(emulated, simulatePosed(asset, 1, 0.3, direction).picture, kTolerance);
    EXPECT_GT(judge::compare(emulated, simulate(asset, direction).picture, judge::kBackground).share(),
              3 * kTolerance);
}

INSTANTIATE_TEST_SUITE_P(Samples, Emulator,
                         testing::Combine(testing::Values("crate.glb", "lighthouse.glb", "palm.glb"),
                                          testing::Values(pipeline::Preset::Plain, pipeline::Preset::Exact)),
                         [](const auto& info) {
                             return Path(std::get<0>(info.param)).stem().string() + "_" +
                                    std::string(pipeline::kPresetNames[std::get<1>(info.param)]);
                         });

}  // namespace
}  // namespace n64opt::test
