// What the generated lists draw, and what they do to the state around them.
#include "tests/support/lists.h"

#include <gmock/gmock.h>

#include "lib/targets/f3dex/rsp/simulator.h"
#include "tests/support/assets.h"
#include "tests/support/f3dex.h"

namespace n64opt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class EveryFormat : public testing::TestWithParam<std::tuple<int, int>> {};

TEST_P(EveryFormat, ShowsItsTexelsTheRightWayUp) {
    const auto [format, width] = GetParam();
    const auto image = paintImage("steps", width, 22, [](glm::vec2 uv) {
        return glm::vec4(glm::vec3((uv.x < 0.5F ? 0 : 0.3F) + (uv.y < 0.5F ? 0 : 0.7F)), 1);
    });
    image->format = static_cast<TextureFormat>(format);
    const pipeline::Asset asset = build(square(unlit(image)));
    const rdp::Result result = simulate(asset);

    EXPECT_EQ(describe(result.problems), "");
    EXPECT_EQ(asset.scene().mesh.materials[0].texture->format, image->format);
    EXPECT_EQ(asset.scene().mesh.materials[0].texture->width(), width);
    for (const glm::vec2 at :
         {glm::vec2(0.1, 0.1), {0.9, 0.1}, {0.1, 0.9}, {0.9, 0.9}, {0.45, 0.96}, {0.55, 0.92}}) {
        EXPECT_LE(colorDistance(colorOnSquare(result.picture, at),
                                roundColor(sampleImage(image->image, at, {}, true))),
                  12)
            << at.x << "," << at.y;
    }
}

// 44 is a width that LoadBlock gets wrong for RGBA32, and 26 does not fill its last word.
INSTANTIATE_TEST_SUITE_P(Widths, EveryFormat,
                         testing::Combine(testing::Range(0, 9), testing::Values(26, 32, 44)));

TEST(Lists, TexelCentresLieWhereTheSourceHasThem) {
    Material material = unlit(quadrants(2, 2));
    material.wraps = {Wrap::Clamp, Wrap::Clamp};
    const Image picture = simulate(build(square(material))).picture;
    EXPECT_LE(colorDistance(colorOnSquare(picture, {0.25, 0.25}), {255, 0, 0, 255}), 8);
    EXPECT_LE(colorDistance(colorOnSquare(picture, {0.5, 0.1}), {128, 128, 0, 255}), 12);
}

TEST(Lists, WrapModesRepeatMirrorAndClampEvenAtOddSizes) {
    for (const auto& [wrap, beyond] :
         {std::pair(Wrap::Repeat, kRed), {Wrap::Mirror, kGreen}, {Wrap::Clamp, kGreen}}) {
        Material material = unlit(quadrants(12, 12));
        material.wraps = {wrap, Wrap::Clamp};
        const Image picture = simulate(build(square(material, {{0, 0}, {2, 1}}))).picture;
        EXPECT_EQ(colorOnSquare(picture, {0.625, 0.25}), roundColor(beyond * 255.0F));
        EXPECT_EQ(colorOnSquare(picture, {0.875, 0.25}),
                  roundColor((wrap == Wrap::Mirror ? kRed : kGreen) * 255.0F));
    }
}

TEST(Lists, ALitTextureKeepsItsMaterialsColour) {
    Material material;
    material.image = quadrants(8, 8);
    Mesh mesh = square(material);
    setColor(mesh.faces, {0.5, 1, 0, 1});
    EXPECT_LE(colorDistance(colorOnSquare(simulate(build(mesh)).picture, {0.75, 0.75}), {128, 255, 0, 255}),
              8);
}

Mesh threeLayers() {
    Mesh mesh = emptyMesh(unlit());
    const auto addAt = [&](float z) {
        return addQuad(mesh, {{{-5, -5, z}, {5, -5, z}, {5, 5, z}, {-5, 5, z}}});
    };
    mesh.materials.back().layer = Layer::Translucent;
    setColor(addAt(0.2F), {0, 0, 1, 0.5});
    mesh.materials.push_back(unlit(
        paintImage("half", 16, 16, [](glm::vec2 uv) { return glm::vec4(0, 1, 0, uv.x < 0.5F ? 1 : 0); })));
    mesh.materials.back().layer = Layer::Cutout;
    addAt(0.1F);
    mesh.materials.push_back(unlit());
    setColor(addAt(0), kRed);
    return mesh;
}

TEST(Lists, LayersAreSeparateListsDrawnOpaqueFirst) {
    const pipeline::Asset asset = build(threeLayers());
    const Image picture = simulate(asset).picture;
    EXPECT_LE(colorDistance(colorOnSquare(picture, {0.25, 0.4}), {0, 128, 128, 255}), 12);
    EXPECT_LE(colorDistance(colorOnSquare(picture, {0.75, 0.4}), {128, 0, 128, 255}), 12);
    std::vector<std::string> exported;
    for (const gbi::Symbol& symbol : compiledOf(asset).program.symbols) {
        if (symbol.exported) exported.push_back(symbol.name);
    }
    EXPECT_THAT(exported, testing::UnorderedElementsAre("opaque_dl", "cutout_dl", "translucent_dl", "dl"));
}

/// The picture of `before`, then the asset's list, then `after`.
rdp::Result drawBetween(const gbi::CommandList& before, const pipeline::Asset& asset,
                        const gbi::CommandList& after) {
    ListRig rig;
    const auto shift = static_cast<std::int32_t>(compiledOf(asset).program.symbols.size());
    rig.program.symbols.insert(rig.program.symbols.begin(), compiledOf(asset).program.symbols.begin(),
                               compiledOf(asset).program.symbols.end());
    rig.vertices.symbol += shift;
    const gbi::CommandList reload{gbi::LoadVertices{rig.vertices, 3, 0}};
    return rig.run(before + gbi::CommandList{gbi::CallList{compiledOf(asset).lods[0].entry}} +
                   (after.empty() ? after : reload + after));
}

TEST(Lists, AModelLooksTheSameWhateverTheGameDrewBefore) {
    using namespace gbi;
    const pipeline::Asset asset = build(threeLayers());
    const CommandList hostile{
        Triangle{{3, 4, 5}},
        PipeSync{},
        SetOtherModes{high::kTwoCycle | high::kPalette | high::kColorDitherOff, low::kAlphaCompare},
        SetCombiner{},
        SetGeometryMode{geometry::kAll, geometry::kCullFront | geometry::kFog | geometry::kTextureGen},
        SetTexture{1, 1, 3, 5, true}};
    const rdp::Result result = drawBetween(hostile, asset, {});
    EXPECT_EQ(describe(result.problems), "");
    EXPECT_EQ(result.picture, drawBetween({}, asset, {}).picture);
}

TEST(Lists, EveryModelLeavesTheSameStateAndMatrixWhetherSeenOrCulled) {
    Mesh tiny = threeLayers();
    for (Face& face : tiny.faces) {
        for (Corner& corner : face.corners) corner.position = corner.position / 77.0F + glm::vec3(4, 0, 0);
    }
    Mesh unseen = tiny;
    translate(unseen.faces, {90, 0, 0});
    const auto triangleAfter = [](const Mesh& mesh, bool culled) {
        pipeline::Asset asset = build(mesh);
        EXPECT_THAT(listing(asset), HasSubstr("gsSPMatrix"));
        sceneOf(asset).mesh.plan.cullVolume = culled;
        pipeline::compileAndPrice(asset);
        rdp::Result result = drawBetween({}, asset, {kTriangle});
        EXPECT_EQ(describe(result.problems), "");
        for (int y = 0; y < 240; ++y)
            std::fill_n(&result.picture.at(240, y), 80, Rgba{});  // Where the model is.
        return result.picture;
    };
    const Image expected = triangleAfter(unseen, false);
    EXPECT_NE(expected.at(160, 120), judge::kBackground);
    EXPECT_EQ(triangleAfter(tiny, false), expected);
    EXPECT_EQ(triangleAfter(tiny, true), expected);
    EXPECT_EQ(triangleAfter(unseen, true), expected);
}

TEST(Lists, OnlyChangedStateIsSentBehindTheShortestSync) {
    Mesh mesh = emptyMesh();
    for (int i = 0; i < 4; ++i) {
        // Two textures of one size and format, each used twice and not in a row.
        const auto image =
            paintImage("stripes", 16, 16, [&](glm::vec2 uv) { return uv[i % 2] < 0.5F ? kRed : kBlue; });
        image->format = TextureFormat::Rgba16;
        mesh.materials.push_back(i < 2 ? unlit(image) : mesh.materials[i - 1]);
        translate(addBox(mesh, {{0, 0, 0}, {10, 10, 10}}), {20 * i, 0, 0});
    }
    const std::string text = listing(build(mesh));
    EXPECT_EQ(countOf(text, "gsDPLoadBlock"), 2) << text;
    EXPECT_EQ(countOf(text, "gsDPLoadSync"), 1);
    EXPECT_EQ(countOf(text, "gsDPPipeSync"), 2);  // On entry, and before the state is put back.
    EXPECT_EQ(countOf(text, "gsDPSetTile("), 2);
    EXPECT_THAT(text, Not(HasSubstr("gsDPTileSync")));
}

TEST(Lists, MipmapsAverageADistantPatternInsteadOfAliasing) {
    const auto checks = paintImage("checks", 32, 32, [](glm::vec2 uv) {
        return static_cast<int>(uv.x * 32) % 2 == static_cast<int>(uv.y * 32) % 2 ? kWhite
                                                                                  : glm::vec4(0, 0, 0, 1);
    });
    pipeline::Settings settings = settingsFor(pipeline::Preset::Plain);
    settings.mipmaps = true;
    const rdp::Result result = simulate(build(square(unlit(checks), {{0, 0}, {23, 23}}), settings));
    EXPECT_EQ(describe(result.problems), "");
    for (int i = 1; i < 10; ++i)
        EXPECT_LE(colorDistance(colorOnSquare(result.picture, glm::vec2(static_cast<float>(i) / 10, 0.37F)),
                                {128, 128, 128, 255}),
                  24);
}

}  // namespace
}  // namespace n64opt::test
