#include <gmock/gmock.h>

#include "formats/read/model.h"
#include "lib/budget/summarize.h"
#include "lib/passes/lod/outer_hull.h"
#include "lib/scene/geometry.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "tests/support/assets.h"
#include "tests/support/f3dex.h"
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

TEST(Lods, OfEachSampleLookTheSameCostLessAndFitTheAllowance) {
    for (const char* name : {"crate.glb", "lighthouse.glb", "palm.glb"}) {
        const Source scene = formats::readModel(sourceDir() / "sample_data" / name).source;
        const Asset asset = pipeline::buildAsset(scene, {});
        const std::size_t fullBytes =
            pipeline::buildAsset(scene, settingsFor(pipeline::Preset::Exact)).artifact->size().binary;
        EXPECT_EQ(describe(asset.cost.problems), "");
        EXPECT_LE(asset.artifact->size().binary - fullBytes,
                  std::max<std::size_t>(fullBytes * 3 / 2, 24'000));
        EXPECT_LT(asset.inGame().cost(12).larger, 0.8 * asset.turntable().cost(12).larger) << name;
        for (std::size_t lod = 1; lod < asset.artifact->contents().lods.size(); ++lod)
            EXPECT_LE(lodError(asset, lod), judge::kDefaultTolerance) << name << " " << lod;
    }
}

TEST(Lods, FollowTheSettings) {
    const Asset usual = build(ball(), {});
    Settings loose;
    loose.lod.tolerance = 0.2;
    EXPECT_LT(build(ball(), loose).inGame().cost(100).rsp, usual.inGame().cost(100).rsp);

    Settings small;
    small.lod.largestPixels = 40;
    EXPECT_LT(4 * build(ball(), small).scene().mesh.faces.size(), usual.scene().mesh.faces.size());

    Settings tight;
    tight.lod.mostBytes = 0;
    const Asset none = build(ball(), tight);
    EXPECT_EQ(none.artifact->contents().lods.size(), 1U);
    tight.lod.mostBytes = 2000;
    EXPECT_THAT(build(ball(), tight).artifact->size().binary - none.artifact->size().binary,
                testing::AllOf(testing::Gt(0U), testing::Le(2000U)));
}

TEST(Lods, AnArtistsOwnAreUsedAndNeverDrawnTogether) {
    Mesh mesh = ball();
    mesh.parts[0].name = "Ball_LOD0";
    mesh.parts.emplace_back().name = "ball_lod1.001";
    setColor(addSphere(mesh, 5, 12), {0.9, 0.6, 0.2, 1});
    const std::size_t fine = build(ball()).scene().mesh.faces.size();

    const Asset asset = build(mesh, {});

    ASSERT_EQ(asset.model()->lods.size(), 1U);
    EXPECT_LE(asset.scene().mesh.faces.size(), fine);
    EXPECT_NEAR(asset.model()->lods[0].mesh.faces.size(), build(ball(12)).scene().mesh.faces.size(), 4);
    EXPECT_GT(asset.model()->lods[0].maxPixels, 12);
    EXPECT_EQ(build(mesh).scene().mesh.faces.size(), fine);
}

TEST(Lods, TheDepthBranchPicksTheRuntimesMeshInEachMicrocode) {
    const Asset made = build(ball(), {});
    ASSERT_GE(made.model()->lods.size(), 2U);
    for (const gbi::Microcode& microcode : gbi::kMicrocodes) {
        // This far plane makes the frame draw in the model's own units, which the W form compares.
        Model scene = *made.model();
        scene.bounds = {scene.bounds.low / 16.0F, scene.bounds.high / 16.0F};
        scene.camera = {50, 10, 7000};
        const f3dex::Compiled compiled = f3dex::compile(scene, microcode, {});
        const gbi::Binary binary = gbi::link(compiled.program);
        const auto branches = std::ranges::find(compiled.program.symbols, "lod_dl", &gbi::Symbol::name) -
                              compiled.program.symbols.begin();
        for (std::size_t lod = 1; lod <= scene.lods.size(); ++lod) {
            for (const double factor : {0.97, 1.03}) {
                Camera camera = orbitCamera(scene.bounds, scene.lods[lod - 1].maxPixels * factor, kFront);
                camera.near = 10;
                camera.far = 7000;
                const f3dex::Frame frame({binary.bytes, &microcode}, {camera}, binary.offsets[branches]);
                EXPECT_EQ(f3dex::simulate(frame.task(), {}).figures.trianglesSubmitted,
                          compiled.lods[factor < 1 ? lod : lod - 1].triangles)
                    << microcode.name;
            }
        }
    }
}

TEST(Impostors, OfARoundThingShareItsPicturesAndGiveWayToAMeshFromAbove) {
    Settings settings;
    settings.lod.impostorPixels = 14;
    const Asset asset = build(ball(), settings);
    const Impostor impostor = asset.model()->impostor.value_or(Impostor{});
    ASSERT_FALSE(impostor.mesh.faces.empty());
    const std::size_t last = asset.artifact->contents().lods.size() - 1;
    EXPECT_LE(impostor.mesh.materials.size(), 3U);
    EXPECT_LE(lodError(asset, last), judge::kDefaultTolerance);
    const auto lodFrom = [&](double pitch) { return asset.inGame().frame(12, {70, pitch})->lod; };
    EXPECT_EQ(lodFrom(20), last);
    EXPECT_EQ(lodFrom(60), last - 1);
    EXPECT_EQ(lodFrom(-20), last - 1);
}

TEST(Impostors, NeverStandForWhatIsTranslucent) {
    Mesh glass = ball(12);
    glass.materials[0].layer = Layer::Translucent;
    setColor(glass.faces, {0, 1, 0, 0.5});
    Settings settings;
    settings.lod.impostorPixels = 24;
    const Asset asset = build(glass, settings);
    EXPECT_FALSE(asset.model()->impostor);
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

TEST(Lods, OfAModelThatMovesKeepToTheAllowanceWithTheirPosedLists) {
    const Source fish = formats::readModel(sourceDir() / "sample_data/fish.glb").source;
    Settings settings;
    settings.preset = pipeline::Preset::Exact;
    const std::size_t fullBytes = pipeline::buildAsset(fish, settings).artifact->size().binary;

    settings.preset = pipeline::Preset::Default;
    settings.lod.mostBytes = 4000;
    const Asset asset = pipeline::buildAsset(fish, settings);
    const std::size_t added = asset.artifact->size().binary - fullBytes;
    EXPECT_FALSE(asset.model()->lods.empty());
    EXPECT_LE(added, 4000U);
    // The advice to set lod_bytes is worked out from this.
    EXPECT_EQ(budget::summarize(asset, {}).lodBytes, added);
}

/// A ball, and the artist's own LOD of it with another material.
Mesh ballWithOwnLod(Material material) {
    Mesh mesh = ball(12);
    mesh.parts[0].name = "ball_LOD0";
    mesh.parts.emplace_back().name = "ball_LOD1";
    mesh.materials.push_back(std::move(material));
    addBox(mesh, {glm::vec3(-4), glm::vec3(4)}, {{0, 0}, {9, 9}});
    return mesh;
}

TEST(Lods, AWarningAboutAnArtistsOwnIsPassedOn) {
    Settings settings;
    settings.textureBytes = 16384;
    settings.lod.impostorPixels = 0;
    const auto noise =
        paintImage("bark", 256, 256, [](glm::vec2 uv) { return glm::vec4(glm::fract(uv * 37.0F), 0, 1); });
    EXPECT_THAT(build(ballWithOwnLod(unlit(noise)), settings).diagnostics.warnings,
                testing::Contains(testing::StartsWith("in its own LOD 1, texture \"bark\" is tiled")));
}

TEST(Lods, AnArtistsOwnShadeAlikeIfOneOfThemIsPainted) {
    Mesh mesh = ballWithOwnLod({});
    for (Material& material : mesh.materials) material.vertexColors = true;
    mesh.faces.front().corners[0].color = kBlue;
    Settings settings;
    settings.lod.impostorPixels = 0;
    const Asset asset = build(mesh, settings);
    ASSERT_EQ(asset.model()->lods.size(), 1U);
    for (const std::size_t lod : {0, 1})
        EXPECT_THAT(asset.model()->meshAt(lod).materials,
                    testing::Each(testing::Field(&Material::shading, Shading::Unlit)));
}

}  // namespace
}  // namespace n64opt::test
