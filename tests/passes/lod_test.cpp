#include <gmock/gmock.h>

#include "formats/read/model.h"
#include "lib/passes/lod/outer_hull.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "lib/scene/geometry.h"
#include "tests/support/assets.h"
#include "tests/support/workspace.h"

namespace n64opt::test {
namespace {

using pipeline::Asset;
using pipeline::Settings;

Mesh ball(int sides = 32) {
    Mesh mesh = emptyMesh();
    setColor(addSphere(mesh, 5, sides), {0.9, 0.6, 0.2, 1});
    return mesh;
}

TEST(Levels, OfEachSampleLookTheSameCostLessAndFitTheAllowance) {
    for (const char* name : {"crate.glb", "lighthouse.glb", "palm.glb"}) {
        const Scene scene = formats::readModel(sourceDir() / "sample_data" / name).scene;
        const Asset asset = pipeline::buildAsset(scene, {});
        const std::size_t fullBytes =
            pipeline::buildAsset(scene, settingsFor(pipeline::Preset::Exact)).binary.bytes.size();
        EXPECT_EQ(describe(asset.cost.problems), "");
        EXPECT_LE(asset.binary.bytes.size() - fullBytes, std::max<std::size_t>(fullBytes * 3 / 2, 24'000));
        EXPECT_LT(asset.asInGame().cost(12).larger, 0.8 * asset.subject().cost(12).larger) << name;
        for (std::size_t level = 1; level < asset.compiled.levels.size(); ++level)
            EXPECT_LE(levelError(asset, level), judge::kDefaultTolerance) << name << " " << level;
    }
}

TEST(Levels, FollowTheSettings) {
    const Asset usual = build(ball(), {});
    Settings loose;
    loose.lod.tolerance = 0.2;
    EXPECT_LT(build(ball(), loose).asInGame().cost(100).rsp, usual.asInGame().cost(100).rsp);

    Settings small;
    small.lod.largestPixels = 40;
    EXPECT_LT(4 * build(ball(), small).scene.mesh.faces.size(), usual.scene.mesh.faces.size());

    Settings tight;
    tight.lod.mostBytes = 0;
    const Asset none = build(ball(), tight);
    EXPECT_EQ(none.compiled.levels.size(), 1U);
    tight.lod.mostBytes = 2000;
    EXPECT_THAT(build(ball(), tight).binary.bytes.size() - none.binary.bytes.size(),
                testing::AllOf(testing::Gt(0U), testing::Le(2000U)));
}

TEST(Levels, AnArtistsOwnAreUsedAndNeverDrawnTogether) {
    Mesh mesh = ball();
    mesh.parts[0].name = "Ball_LOD0";
    mesh.parts.emplace_back().name = "ball_lod1.001";
    setColor(addSphere(mesh, 5, 12), {0.9, 0.6, 0.2, 1});
    const std::size_t fine = build(ball()).scene.mesh.faces.size();

    const Asset asset = build(mesh, {});

    ASSERT_EQ(asset.scene.lods.size(), 1U);
    EXPECT_LE(asset.scene.mesh.faces.size(), fine);
    EXPECT_NEAR(asset.scene.lods[0].mesh.faces.size(), build(ball(12)).scene.mesh.faces.size(), 4);
    EXPECT_GT(asset.scene.lods[0].maxPixels, 12);
    EXPECT_EQ(build(mesh).scene.mesh.faces.size(), fine);
}

TEST(Levels, TheDepthBranchPicksTheRuntimesMeshInEachMicrocode) {
    const Asset made = build(ball(), {});
    ASSERT_GE(made.scene.lods.size(), 2U);
    for (const gbi::Microcode& microcode : gbi::kMicrocodes) {
        // This far plane makes the frame draw in the model's own units, which the W form compares.
        Scene scene = made.scene;
        scene.bounds = {scene.bounds.low / 16.0F, scene.bounds.high / 16.0F};
        scene.camera = {50, 10, 7000};
        const codegen::Compiled compiled = codegen::compile(scene, microcode);
        const gbi::Binary binary = gbi::link(compiled.program);
        const auto branches = std::ranges::find(compiled.program.symbols, "lod_dl", &gbi::Symbol::name) -
                              compiled.program.symbols.begin();
        for (std::size_t level = 1; level <= scene.lods.size(); ++level) {
            for (const double factor : {0.97, 1.03}) {
                judge::Camera camera =
                    judge::orbitCamera(scene.bounds, scene.lods[level - 1].maxPixels * factor, kFront);
                std::tie(camera.near, camera.far) = std::pair(10, 7000);
                const judge::Frame frame({binary.bytes, &microcode}, {camera}, binary.offsets[branches]);
                EXPECT_EQ(rcp::simulate(frame.task(), {.microcode = &microcode}).figures.trianglesSubmitted,
                          compiled.levels[factor < 1 ? level : level - 1].triangles)
                    << microcode.name;
            }
        }
    }
}

TEST(Impostors, OfARoundThingShareItsPicturesAndGiveWayToAMeshFromAbove) {
    Settings settings;
    settings.lod.impostorPixels = 14;
    const Asset asset = build(ball(), settings);
    const Impostor impostor = asset.scene.impostor.value_or(Impostor{});
    ASSERT_FALSE(impostor.mesh.faces.empty());
    const std::size_t last = asset.compiled.levels.size() - 1;
    EXPECT_LE(impostor.mesh.materials.size(), 3U);
    EXPECT_LE(levelError(asset, last), judge::kDefaultTolerance);
    const auto levelFrom = [&](double pitch) {
        return asset.asInGame().drawingFor(judge::orbitCamera(asset.scene.bounds, 12, {70, pitch})).level;
    };
    EXPECT_EQ(levelFrom(20), last);
    EXPECT_EQ(levelFrom(60), last - 1);
    EXPECT_EQ(levelFrom(-20), last - 1);
}

TEST(Impostors, NeverStandForWhatIsTranslucent) {
    Mesh glass = ball(12);
    glass.materials[0].layer = Layer::Translucent;
    setColor(glass.faces, {0, 1, 0, 0.5});
    Settings settings;
    settings.lod.impostorPixels = 24;
    const Asset asset = build(glass, settings);
    EXPECT_FALSE(asset.scene.impostor);
    EXPECT_THAT(asset.diagnostics.warnings, testing::Contains(testing::HasSubstr("no impostor")));
}

TEST(OuterHull, IsOneOutwardSkinOverPartsThatOverlap) {
    Mesh mesh = emptyMesh();
    addBox(mesh, {{0, 0, 0}, {2, 1, 1}});
    addBox(mesh, {{1, 0, 0}, {3, 1, 1}});
    float volume = 0;
    for (const Face& face : passes::outerHull(mesh, 60).faces)
        volume += glm::dot(face.corners[0].position, areaVector(face)) / 6;
    EXPECT_NEAR(volume, 3, 0.1);
}

}  // namespace
}  // namespace n64opt::test
