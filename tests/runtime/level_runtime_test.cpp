#include <cfenv>

#include <gmock/gmock.h>

#include "lib/targets/f3dex/rsp/simulator.h"
#include "tests/support/assets.h"
#include "tests/support/f3dex.h"
#include "tests/support/levels.h"
#include "tests/support/mips_level.h"

namespace n64opt::test {
namespace {

/// A wall at z = 0 that is also an occluder, and three panes of glass before it, for a camera at z = 1000.
class LevelRuntime : public testing::Test {
protected:
    void SetUp() override {
        Mesh mesh = square(unlit());
        mesh.materials.push_back(unlit());
        mesh.materials.back().layer = Layer::Translucent;
        for (const float z : {4.0F, 2.0F, 6.0F}) {
            mesh.parts.emplace_back();
            setColor(addQuad(mesh, {{{-1, -1, z}, {1, -1, z}, {1, 1, z}, {-1, 1, z}}}),
                     {z == 6, z == 4, z == 2, 0.75F});
        }
        pipeline::Settings settings = settingsFor(pipeline::Preset::Plain);
        settings.level = {true, {}, {}, {{{{{-4, -4, 0}, {4, -4, 0}, {4, 4, 0}, {-4, 4, 0}}}}}};
        asset = build(mesh, settings);
        camera = viewerOf(asset).cameraAt({0, 0, 1000}, {}, 60);
    }

    std::vector<std::uint64_t> draw(std::uint32_t capacity, std::uint32_t objects = 0,
                                    std::uint32_t segment = 0) {
        N64optAsset level = runtimeAssetOf(*asset.artifact, asset.artifact->layout().level->runtime);
        level.segment = segment;
        std::vector<N64optScratch> scratch(4);
        Bytes list(std::size_t{8} * capacity + 1, 0xAA);
        const N64optLevelFrame frame{&level, scratch.data(), list.data(), 0x1000, capacity, objects, 0};
        const N64optCamera seenFrom = f3dex::runtimeCamera(camera);
        n64opt_draw_level(&seenFrom, &frame, &result);
        EXPECT_EQ(list.back(), 0xAA);
        std::vector<std::uint64_t> words;
        for (std::size_t at = 0; at < result.bytes; at += 8)
            words.push_back(loadBig<std::uint64_t>(&list[at]));
        return words;
    }

    pipeline::Asset asset;
    Camera camera;
    N64optLevelResult result{};
};

TEST_F(LevelRuntime, DrawsTranslucentBlocksBackToFront) {
    const Rgba middle = pictureOf(viewerOf(asset), camera).at(162, 117);
    EXPECT_GT(middle[0], middle[1] + 60);
    EXPECT_GT(middle[1], middle[2] + 16);
}

TEST_F(LevelRuntime, CallsTheGamesListBeforeTheTranslucentBlocksAndSetsItsSegmentAgain) {
    const std::vector<std::uint64_t> words = draw(N64OPT_LEVEL_COMMANDS(4), 0x123450, 0x200000);
    const auto objects = std::ranges::find(words, 0xDE00000000123450U);
    ASSERT_NE(objects, words.end());
    EXPECT_EQ(words.front(), 0xDB06001800200000U);
    EXPECT_EQ(objects[1], words.front());
    // The level's matrix, a material, three panes, the way out and the end.
    EXPECT_EQ(words.end() - objects, 9);
}

TEST_F(LevelRuntime, AShortListIsEndedAndSaysWhatItDropped) {
    for (std::uint32_t capacity = 1; capacity <= N64OPT_LEVEL_COMMANDS(4); ++capacity) {
        EXPECT_EQ(draw(capacity, 8, 8).back(), 0xDF00000000000000U);
        EXPECT_EQ(result.drawn + result.dropped, 4U);
    }
    EXPECT_EQ(result.dropped, 0U);
    EXPECT_THAT(draw(0), testing::IsEmpty());
}

TEST_F(LevelRuntime, ItsOccludersHideTheGamesInstances) {
    Mesh box = emptyMesh();
    addBox(box, {glm::vec3(-0.5F), glm::vec3(0.5F)});
    Model crate = *build(box).model();
    crate.camera.emplace();
    const auto artifact = asset.target->compile(crate);
    const N64optAsset model = runtimeAssetOf(*artifact, artifact->layout().runtime.value());
    const auto at = [&](float z) {
        return N64optInstance{&model, {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, z, 1}}, 0, 0, 0, 0};
    };
    std::array instances{at(-200), at(200)};
    std::array<N64optScratch, 2> scratch{};
    std::array<std::uint64_t, N64OPT_MOST_COMMANDS(2)> list{};
    draw(100);
    const N64optCamera seenFrom = f3dex::runtimeCamera(camera);

    n64opt_draw_in_level(&seenFrom, &result.occlusion, instances.data(), 2, scratch.data(), list.data(),
                         list.size());

    EXPECT_EQ(instances[0].shown, 0);
    EXPECT_EQ(instances[1].shown, 1);
}

TEST(CourtyardRuntime, MakesNothingThatWouldTrap) {
    const pipeline::Asset asset = buildCourtyard(settingsFor(pipeline::Preset::Exact));
    const LevelViewer subject = viewerOf(asset);
    for (const double x : {0.0, 1e-30, 1e-7, 384.0, -1e6}) {
        for (const glm::dvec3 along : {glm::dvec3(1, 1e-17, 1e-12), {0, 1, 0}, {1e-15, 0, -1}}) {
            const Camera camera = subject.cameraAt({x, 1e-20, x}, glm::dvec3(x, 0, x) + along, 70);
            std::feclearexcept(FE_ALL_EXCEPT);
            const f3dex::LevelDrawing drawing = subject.draw(camera);
            EXPECT_EQ(std::fetestexcept(FE_UNDERFLOW | FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO), 0) << x;
            EXPECT_EQ(drawing.result.dropped, 0U);
        }
    }
}

TEST(CourtyardRuntime, IsLegalOnEachMicrocodeAndAtAnyScale) {
    const Image expected = [] {
        const pipeline::Asset asset = buildCourtyard(settingsFor(pipeline::Preset::Plain));
        return pictureOf(viewerOf(asset), viewerOf(asset).cameraAt(levelOf(asset).viewpoints[0]));
    }();
    for (const auto& [microcode, scale] :
         {std::pair("f3dzex2", 0.1), {"f3dex3", 1.0}, {"f3dex3-noc", 16.0}}) {
        pipeline::Settings settings = settingsFor(pipeline::Preset::Plain);
        settings.target = microcode;
        settings.scale = scale;
        const pipeline::Asset asset = buildCourtyard(settings);
        const Image picture =
            pictureOf(viewerOf(asset), viewerOf(asset).cameraAt(levelOf(asset).viewpoints[0]));
        EXPECT_EQ(describe(asset.cost.problems), "");
        EXPECT_LT(judge::compare(picture, expected, judge::kBackground).share(), 0.01) << microcode;
    }
}

TEST(CourtyardRuntime, AMipsBuildWritesTheSameBytesInTheTimeEstimated) {
    if (!canRunMips()) GTEST_SKIP() << "needs a MIPS compiler and qemu-mips";
    const pipeline::Asset asset = buildCourtyard();
    const LevelViewer subject = viewerOf(asset);
    std::vector<Camera> cameras;
    for (const Viewpoint& view : judge::standardViews(levelOf(asset).viewpoints))
        cameras.push_back(subject.cameraAt(view));

    const std::vector<MipsFrame> frames = drawOnMips(subject, cameras);

    ASSERT_EQ(frames.size(), cameras.size());
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const f3dex::LevelDrawing drawing = subject.draw(cameras[i]);
        EXPECT_EQ(frames[i].list, drawing.list);
        EXPECT_NEAR(drawing.cpu.executing / frames[i].cycles, 1, 0.2);
    }
}

}  // namespace
}  // namespace n64opt::test
