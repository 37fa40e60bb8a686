// The passes that every preset runs: shading, textures, texture coordinates and the grid.
#include <gmock/gmock.h>

#include "lib/base/error.h"
#include "lib/image/edit.h"
#include "lib/image/palette.h"
#include "lib/passes/extract/material_rules.h"
#include "lib/passes/extract/prepare_images.h"
#include "lib/scene/geometry.h"
#include "tests/support/assets.h"
#include "tests/support/property.h"

namespace n64opt::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Texture textureFor(std::shared_ptr<SourceImage> image, Layer layer = Layer::Opaque) {
    Material material = unlit(std::move(image));
    material.layer = layer;
    return *build(square(material)).scene().mesh.materials[0].texture;
}

float speckle(glm::vec2 uv, float seed = 0) {
    return glm::fract(std::sin(uv.x * 129.898F + uv.y * 782.33F + seed) * 43758.5F);
}

TEST(FitTextures, ChoosesTheSmallestFormatThatHoldsThePicture) {
    const auto speckled = [](int side, auto color) { return paintImage("speckled", side, side, color); };
    EXPECT_EQ(textureFor(speckled(64, [](glm::vec2 uv) { return speckle(uv) < 0.5F ? kRed : kBlue; })).format,
              TextureFormat::Ci4);
    EXPECT_EQ(
        textureFor(speckled(64, [](glm::vec2 uv) { return glm::vec4(glm::vec3(speckle(uv)), 1); })).format,
        TextureFormat::I8);
    EXPECT_EQ(textureFor(speckled(32,
                                  [](glm::vec2 uv) {
                                      return glm::vec4(speckle(uv), speckle(uv, 1), speckle(uv, 2), 1);
                                  }))
                  .format,
              TextureFormat::Rgba16);
    EXPECT_EQ(textureFor(speckled(32,
                                  [](glm::vec2 uv) {
                                      return glm::vec4(speckle(uv), speckle(uv, 1), 0, speckle(uv, 2));
                                  }),
                         Layer::Translucent)
                  .format,
              TextureFormat::Rgba32);
}

TEST(FitTextures, SpendsItsTexelsAlongTheAxisThatHasDetail) {
    const Texture texture = textureFor(paintImage(
        "stripes", 512, 512, [](glm::vec2 uv) { return glm::fract(uv.y * 50) < 0.5F ? kRed : kBlue; }));
    EXPECT_GE(texture.height(), 128);
}

TEST(FitTextures, AnyImageFitsTmemAndLoadsLegally) {
    checkProperty(40, [] {
        const auto image = paintImage("any", anyIn(1, 300), anyIn(1, 300), [](glm::vec2 uv) {
            return glm::vec4(speckle(uv), uv, speckle(uv, 1));
        });
        if (anyIn(0, 1) == 0) image->format = static_cast<TextureFormat>(anyIn(0, 8));
        Material material = unlit(image);
        material.wraps = {static_cast<Wrap>(anyIn(0, 2)), static_cast<Wrap>(anyIn(0, 2))};
        material.layer = static_cast<Layer>(anyIn(0, 2));
        material.nearest = anyIn(0, 3) == 0;
        pipeline::Settings settings = settingsFor(pipeline::Preset::Plain);
        settings.mipmaps = anyIn(0, 2) == 0;
        const pipeline::Asset asset =
            build(square(material, {glm::vec2(static_cast<float>(anyIn(-1, 0))), {1, 1}}), settings);
        const Texture& texture = *asset.scene().mesh.materials[0].texture;
        RC_ASSERT(texture.bytes() <= traitsOf(texture.format).tmemBytes());
        RC_ASSERT(describe(asset.cost.problems).empty());
    });
}

TEST(FitTextures, ACutOutHasNoDarkHalo) {
    Material material = unlit(paintImage("disc", 256, 256, [](glm::vec2 uv) {
        return glm::distance(uv, glm::vec2(0.5)) < 0.3F ? kGreen : glm::vec4(0);
    }));
    material.layer = Layer::Cutout;
    const Image picture = simulate(build(square(material))).picture;
    const auto green = std::ranges::count(picture.pixels, Rgba{0, 255, 0, 255});
    EXPECT_EQ(green + std::ranges::count(picture.pixels, judge::kBackground), std::ssize(picture.pixels));
    EXPECT_NEAR(static_cast<double>(green), 3.1416 * 0.09 * 20000, 300);
}

TEST(Palette, FindsClustersAndFavoursWhatIsSeen) {
    std::vector<Rgba> colors;
    for (std::uint8_t i = 0; i < 24; ++i)
        colors.insert(colors.end(), {Rgba{i, 0, 0, 255}, Rgba{0, 200, i, 255}, Rgba{255, 255, i, 255}});
    std::vector<float> weights(colors.size(), 1);
    const std::vector<Rgba> palette = makePalette(colors, weights, 3);
    for (const Rgba& color : colors) EXPECT_LE(colorDistance(nearestIn(palette, color), color), 16);
    weights[0] = 1000;
    EXPECT_THAT(makePalette(colors, weights, 3), testing::Contains(colors[0]));
}

TEST(FitTexCoords, CoordinatesFarFromZeroMoveByWholePeriods) {
    Material material = unlit(quadrants(32, 32));
    material.wraps = {Wrap::Mirror, Wrap::Repeat};
    const pipeline::Asset far = build(square(material, {{1001, -500}, {1003, -498}}));
    EXPECT_EQ(far.scene().mesh.faces.size(), 2U);
    EXPECT_EQ(difference(far.turntable(), build(square(material, {{1, 0}, {3, 2}})).turntable(), 100).wrong,
              0);
}

TEST(FitTexCoords, AFaceTooLongForAnyMoveIsCutWithoutCracks) {
    const auto image = quadrants(32, 32);
    image->format = TextureFormat::Rgba16;
    const pipeline::Asset asset = build(square(unlit(image), {{0, 0}, {300, 1}}));
    EXPECT_GT(asset.scene().mesh.faces.size(), 8U);
    for (const Face& face : asset.scene().mesh.faces) {
        for (const Corner& corner : face.corners) {
            EXPECT_LE(std::abs(corner.uv.x), 31.5F);
            EXPECT_NEAR(std::remainder(corner.uv.x - (corner.position.x + 500) * 0.3F, 1.0F), 0, 0.16);
        }
    }
    const Image picture = simulate(asset).picture;
    for (int i = 0; i < 130 * 130; ++i) ASSERT_NE(picture.at(95 + i % 130, 55 + i / 130), judge::kBackground);
}

TEST(FitTexCoords, AClampedTextureStaysPutOnAHugeFace) {
    const auto image = quadrants(64, 64);
    image->format = TextureFormat::Ci4;
    Material material = unlit(image);
    material.wraps = {Wrap::Clamp, Wrap::Clamp};
    const Image picture = simulate(build(square(material, {{-20, -80}, {80, 20}}))).picture;
    EXPECT_EQ(colorOnSquare(picture, {0.18, 0.78}), (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(colorOnSquare(picture, {0.23, 0.83}), (Rgba{255, 255, 255, 255}));
    EXPECT_EQ(colorOnSquare(picture, {0.9, 0.1}), (Rgba{0, 255, 0, 255}));
}

TEST(FitTexCoords, AbsurdCoordinatesAreRefused) {
    EXPECT_THAT([] { static_cast<void>(build(square(unlit(quadrants(32, 32)), {{0, 0}, {3e9, 3e9}}))); },
                ThrowsMessage<Error>(HasSubstr("check its UVs")));
}

Mesh ball(float radius, glm::vec3 center = {}) {
    Mesh mesh = emptyMesh();
    translate(addSphere(mesh, radius, 16), center);
    return mesh;
}

TEST(Grid, ModelsOfAnySizeLookTheSameAndOnlyOddOnesNeedAMatrix) {
    const pipeline::Asset usual = build(ball(10));
    EXPECT_THAT(listing(usual), testing::Not(HasSubstr("gsSPMatrix")));
    for (const Mesh& mesh : {ball(0.0005F), ball(5000), ball(0.2F, {300, 0, 0}), ball(100, {5000, 0, 0})}) {
        const pipeline::Asset asset = build(mesh);
        EXPECT_THAT(listing(asset), HasSubstr("gsSPMatrix"));
        EXPECT_LT(difference(asset.turntable(), usual.turntable(), 200).share(), 0.005)
            << boundsOf(mesh).high.x;
    }
}

TEST(Grid, WhatNoGridCanHoldIsRefused) {
    EXPECT_THAT([] { static_cast<void>(build(ball(1, {1e5, 0, 0}))); },
                ThrowsMessage<Error>(HasSubstr("move it to the origin")));
    EXPECT_THAT([] { static_cast<void>(build(ball(1e-6F))); },
                ThrowsMessage<Error>(HasSubstr("larger --scale")));
    EXPECT_THAT([] { static_cast<void>(build(ball(1e9F))); },
                ThrowsMessage<Error>(HasSubstr("smaller --scale")));
}

TEST(ChooseShading, PaintedColoursWinOverLightUnlessTheMicrocodeHasBoth) {
    Mesh mesh = ball(10);
    mesh.materials[0].vertexColors = true;
    for (Face& face : mesh.faces) {
        for (Corner& corner : face.corners) corner.color = {1, 0.5F + corner.position.y / 20, 0, 1};
    }
    const Direction shadowSide{225, 0};
    const pipeline::Asset asset = build(mesh);
    EXPECT_THAT(asset.diagnostics.notes, testing::ElementsAre(HasSubstr("unlit")));
    EXPECT_LE(colorDistance(simulate(asset, shadowSide).picture.at(160, 120), {255, 128, 0, 255}), 8);

    pipeline::Settings settings = settingsFor(pipeline::Preset::Plain);
    settings.target = "f3dex3";
    EXPECT_LE(
        colorDistance(simulate(build(mesh, settings), shadowSide).picture.at(160, 120), {127, 64, 0, 255}),
        8);

    setColor(mesh.faces, {1, 0.5, 0, 1});
    EXPECT_LE(colorDistance(simulate(build(mesh), shadowSide).picture.at(160, 120), {127, 64, 0, 255}), 8);
}

TEST(SharedImages, AreShrunkWithEachMaterialsOwnEdges) {
    const auto shrunk = [](int width, const auto& shrink) {
        // Its last column is red, so that a filter which wraps around brings red to the first.
        const auto image = paintImage("wall", width, 3, [&](glm::vec2 uv) {
            return uv.x > 1 - 1.0F / static_cast<float>(width) ? kRed : kBlue;
        });
        Mesh mesh;
        for (const Wrap wrap : {Wrap::Repeat, Wrap::Clamp, Wrap::Clamp})
            mesh.materials.emplace_back(unlit(image)).wraps = {wrap, wrap};
        shrink(mesh);
        for (const Material& material : mesh.materials) {
            const Image& own = material.image->image;
            EXPECT_LT(own.width, width);
            EXPECT_EQ(own, resized(image->image, own.width, own.height, material.wraps));
        }
        EXPECT_NE(mesh.materials[0].image, mesh.materials[1].image);
        EXPECT_EQ(mesh.materials[1].image, mesh.materials[2].image);
    };
    shrunk(21, [](Mesh& mesh) {
        passes::applyMaterialRules(mesh, std::array{passes::MaterialRule{.match = "*", .textureSize = 16}});
    });
    shrunk(2500, [](Mesh& mesh) { passes::prepareImages(mesh, {}); });
}

}  // namespace
}  // namespace n64opt::test
