#include <gmock/gmock.h>

#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "tests/support/assets.h"
#include "tests/support/levels.h"

namespace n64opt::test {
namespace {

using passes::Blocks;
using pipeline::Preset;

constexpr int kFewPixels = 4;

std::vector<PlayerView> courtyardViews(std::size_t count) {
    return playerViews(mapOf(readCourtyard().source), formats::quake::kUnitsPerMetre, count);
}

double slowFrame(const pipeline::Asset& asset) {
    return asset.frames.value_or(judge::LevelCost{}).slow;
}

Image firstPicture(const pipeline::Asset& asset, Rgba background = targets::kLevelBackground) {
    const LevelViewer subject = viewerOf(asset);
    return pictureOf(subject, subject.cameraAt(levelOf(asset).viewpoints[0]), background);
}

/// How many squares of 3x3 pixels differ all over. A line along an edge fills none.
int changedPatches(const Image& a, const Image& b) {
    const auto differsAround = [&](int x, int y) {
        for (int row = y - 1; row <= y + 1; ++row) {
            for (int column = x - 1; column <= x + 1; ++column) {
                if (colorDistance(a.at(column, row), b.at(column, row)) <= judge::kChannelTolerance)
                    return false;
            }
        }
        return true;
    };
    int patches = 0;
    for (int y = 1; y + 1 < a.height; ++y) {
        for (int x = 1; x + 1 < a.width; ++x) patches += differsAround(x, y) ? 1 : 0;
    }
    return patches;
}

TEST(Levels, CullingAndPaintingChangeNoPictureAndSaveTime) {
    const pipeline::Asset asset = buildCourtyard();
    const std::vector<PlayerView> views = courtyardViews(150);
    EXPECT_EQ(describe(asset.cost.problems), "");
    EXPECT_THAT(pixelsChanged(viewerOf(asset), views), testing::Each(testing::Le(kFewPixels)));
    // Which of two faces gets the pixels along their edge depends on the Z test, and nothing else may.
    LevelViewer tested = viewerOf(asset);
    tested.flags = N64OPT_FULL_DETAIL;
    for (const PlayerView& view : views) {
        const Camera camera = tested.cameraAt(view.viewpoint, view.pitch);
        EXPECT_EQ(changedPatches(pictureOf(viewerOf(asset), camera), pictureOf(tested, camera)), 0);
    }
    EXPECT_LT(1.25 * slowFrame(asset), slowFrame(buildCourtyard(settingsFor(Preset::Plain))));
}

TEST(Levels, SetsAreTighterThanTheMapsOwn) {
    const auto blocksDrawn = [&](Preset preset) {
        pipeline::Settings settings = settingsFor(preset);
        settings.level.blocks = Blocks::Face;
        settings.disabledPasses = {"find-occluders", "split-large-faces"};
        const pipeline::Asset asset = buildCourtyard(settings);
        double sum = 0;
        for (const PlayerView& view : courtyardViews(50))
            sum += viewerOf(asset).draw(viewerOf(asset).cameraAt(view.viewpoint)).work.blocksDrawn;
        return sum;
    };
    EXPECT_LT(blocksDrawn(Preset::Default), 0.9 * blocksDrawn(Preset::Exact));
}

TEST(Levels, EachPartitionDrawsTheSamePicture) {
    std::vector<std::size_t> blocks;
    std::vector<Image> pictures;
    for (const Blocks kind : {Blocks::Material, Blocks::Auto, Blocks::Face}) {
        pipeline::Settings settings = settingsFor(Preset::Exact);
        settings.level.blocks = kind;
        const pipeline::Asset asset = buildCourtyard(settings);
        EXPECT_EQ(describe(asset.cost.problems), "");
        blocks.push_back(levelOf(asset).blocks.size());
        pictures.push_back(firstPicture(asset));
        EXPECT_LT(judge::compare(pictures.front(), pictures.back(), judge::kBackground).share(), 0.005);
    }
    EXPECT_LT(blocks[0], blocks[1]);
    EXPECT_LT(blocks[1], blocks[2]);
}

TEST(Levels, ABlockOfOneFaceAndAChangeOfMaterialOnTheLastFaceAreDrawn) {
    for (const Blocks kind : {Blocks::Material, Blocks::Auto, Blocks::Face}) {
        for (const std::size_t faces : {1, 3}) {
            Mesh mesh = square(unlit(paintImage("red", 4, 4, [](glm::vec2) { return kRed; })));
            mesh.materials.push_back(unlit(quadrants(8, 8)));
            addQuad(mesh, {{{0, 0, 1}, {20, 0, 1}, {20, 20, 1}, {0, 20, 1}}}, {{0.2F, 0.7F}, {0.3F, 0.8F}});
            mesh.faces.pop_back();
            mesh.faces.erase(mesh.faces.begin(), mesh.faces.end() - static_cast<std::ptrdiff_t>(faces));
            pipeline::Settings settings = settingsFor(Preset::Plain);
            settings.level = {true, kind, {}, {}};
            const pipeline::Asset asset = build(mesh, settings);

            const LevelViewer subject = viewerOf(asset);
            const rdp::Result result = subject.simulate(subject.cameraAt({0, 0, 4000}, {}, 60));
            EXPECT_EQ(describe(result.problems), "");
            EXPECT_EQ(result.figures.trianglesDrawn, faces);
            EXPECT_EQ(result.figures.rdp.textureLoads, faces == 1 ? 1 : 2);
            EXPECT_THAT(result.picture.pixels, testing::Contains(Rgba{0, 0, 255, 255}));
        }
    }
}

TEST(Levels, BakingHalvesTheErrorOfCornersAndLeavesNoCrack) {
    const Workspace workspace;
    const pipeline::Asset asset = pipeline::buildAsset(readMap(workspace, smallRoom().compile()).source, {});
    const LightError light = levelOf(asset).lightError.value_or(LightError{});
    EXPECT_GT(light.atCorners, 0.15);
    EXPECT_LT(light.baked, light.atCorners / 2);
    EXPECT_GT(light.trianglesAdded, 0U);

    // The room is closed if each edge is run along once each way.
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
    for (const Indices& triangle : weldPositions(asset.scene().mesh.faces).triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t next = triangle[(i + 1) % 3];
            edges[std::minmax(triangle[i], next)] += triangle[i] < next ? 1 : -1;
        }
    }
    EXPECT_THAT(edges, testing::Each(testing::Pair(testing::_, 0)));
    EXPECT_THAT(firstPicture(asset, judge::kBackground).pixels,
                testing::Not(testing::Contains(judge::kBackground)));
}

TEST(Levels, BakingKeepsToItsBudget) {
    const Workspace workspace;
    pipeline::Settings settings = settingsFor(Preset::Exact);
    settings.level.lightFaces = 0.5;
    const pipeline::Asset asset =
        pipeline::buildAsset(readMap(workspace, smallRoom().compile()).source, settings);
    EXPECT_THAT(asset.scene().mesh.faces.size(), testing::AllOf(testing::Gt(12U), testing::Le(18U)));
}

TEST(Levels, TheSkyStaysPutAndHidesWhatIsBehindIt) {
    const Workspace workspace;
    MapBuilder map = smallRoom();
    map.rooms[0].wall = "textures/sky";
    map.rooms.push_back(
        {{{600, 0, 0}, {700, 512, 128}}, "textures/brick", "textures/tiles", "textures/planks"});
    Bsp bsp = map.compile();
    bsp.visibility.clear();
    for (const Preset preset : {Preset::Plain, Preset::Default}) {
        const pipeline::Asset asset =
            pipeline::buildAsset(readMap(workspace, bsp).source, settingsFor(preset));
        LevelViewer subject = viewerOf(asset);
        const auto middleFrom = [&](glm::vec3 eye) {
            return pictureOf(subject, subject.cameraAt({eye, 0})).at(160, 112);
        };
        const Rgba sky = middleFrom({300, 50, -256});
        EXPECT_GT(sky[2], 200);
        EXPECT_LT(colorDistance(middleFrom({450, 20, -100}), sky), 10);
        subject.flags = N64OPT_NO_CULLING;
        EXPECT_EQ(middleFrom({300, 50, -256}), sky);
    }
}

TEST(Levels, WhatLiesInsideAWallIsDropped) {
    const Workspace workspace;
    MapBuilder map = smallRoom();
    map.addQuad("textures/stone", {{{518, 300, 0}, {518, 200, 0}, {518, 200, 100}, {518, 300, 100}}});
    const pipeline::Asset asset = pipeline::buildAsset(readMap(workspace, map.compile()).source, {});
    EXPECT_EQ(boundsOf(asset.scene().mesh).high.x, 512);
}

TEST(Levels, AnySceneGetsBlocksCullingAndDistantFaces) {
    Mesh mesh = emptyMesh(unlit());
    addBox(mesh, {{-40, -1, -40}, {40, 0, 40}});
    setColor(addBox(mesh, {{-1, 0, -30}, {1, 8, 30}}), kRed);
    for (int i = 0; i < 8; ++i) {
        const std::span<Face> ball = addSphere(mesh, 1.5F, 24);
        setColor(ball, kBlue);
        translate(ball, {i % 2 == 0 ? -12 : 12, 2, 5 * i - 18});
    }
    pipeline::Settings settings;
    settings.level.asLevel = true;
    const pipeline::Asset asset = build(mesh, settings);
    LevelViewer subject = viewerOf(asset);
    const std::vector<PlayerView> views{
        {{{-3500, 160, 0}, 0}, 0}, {{{3000, 300, 3800}, 120}, 0}, {{{0, 2000, 3900}, 90}, -30}};
    const auto triangles = [&](std::uint32_t flags) {
        subject.flags = flags;
        return subject.simulate(subject.cameraAt(views[0].viewpoint)).figures.trianglesSubmitted;
    };
    EXPECT_THAT(pixelsChanged(subject, views), testing::Each(testing::Le(kFewPixels)));
    EXPECT_LT(triangles(N64OPT_FULL_DETAIL), triangles(N64OPT_FULL_DETAIL | N64OPT_NO_CULLING) * 6 / 10);
    EXPECT_LT(triangles(0), triangles(N64OPT_FULL_DETAIL) * 8 / 10);
}

TEST(RealMap, IsLegalFitsAndIsFasterThanPlain) {
    if (!std::filesystem::exists(kOpenArena)) GTEST_SKIP() << "needs OpenArena's data";
    const formats::Reading model = formats::readModel("maps/oa_dm1.bsp", std::array{kOpenArena});
    const pipeline::Asset asset = pipeline::buildAsset(model.source, {});
    const LightError light = levelOf(asset).lightError.value_or(LightError{});
    EXPECT_EQ(describe(asset.cost.problems), "");
    EXPECT_LT(asset.artifact->size().binary, 1U << 20U);
    EXPECT_LT(light.baked, light.atCorners / 2);
    EXPECT_LT(1.5 * slowFrame(asset),
              slowFrame(pipeline::buildAsset(model.source, settingsFor(Preset::Plain))));
}

class RealMapViews : public testing::TestWithParam<const char*> {};

// The PVS is sampled, so a view can lose a sliver. docs/benchmarks.md gives how often, over all the maps.
TEST_P(RealMapViews, SeldomLoseASliverAndNeverMore) {
    if (!std::filesystem::exists(kOpenArena)) GTEST_SKIP() << "needs OpenArena's data";
    const Source source =
        formats::readModel(std::string("maps/") + GetParam() + ".bsp", std::array{kOpenArena}).source;
    const std::vector<int> lost = pixelsChanged(viewerOf(pipeline::buildAsset(source, {})),
                                                playerViews(mapOf(source), source.map->metre, 200));
    EXPECT_LE(std::ranges::count_if(lost, [](int pixels) { return pixels > kFewPixels; }), 4);
    EXPECT_LE(std::ranges::max(lost), 30);
}

INSTANTIATE_TEST_SUITE_P(OpenArena, RealMapViews, testing::Values("oa_dm1", "oa_dm4", "aggressor"),
                         [](const auto& info) { return std::string(info.param); });

}  // namespace
}  // namespace n64opt::test
