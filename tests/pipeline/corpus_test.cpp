// Real models, from the reference data and from Debian's assimp-testmodels.
#include <algorithm>

#include <gmock/gmock.h>

#include "formats/read/model.h"
#include "lib/base/error.h"
#include "lib/pipeline/pass_names.h"
#include "lib/targets/f3dex/gbi/codec.h"
#include "lib/targets/f3dex/gbi/walk.h"
#include "tests/support/assets.h"
#include "tests/support/f3dex.h"
#include "tests/support/reference.h"

namespace n64opt::test {
namespace {

using Corners = std::array<std::array<int, 3>, 3>;

class Corpus : public testing::Test {
protected:
    void SetUp() override {
        if (!hasShared()) GTEST_SKIP() << "needs the reference data";
    }
};

Corners fromLeastCorner(Corners corners) {
    std::ranges::rotate(corners, std::ranges::min_element(corners));
    return corners;
}

/// Replays a list of one layer with no matrices.
std::vector<Corners> trianglesDrawn(const pipeline::Asset& asset, unsigned& verticesLoaded) {
    using namespace gbi;
    std::vector<Corners> triangles;
    std::array<std::array<int, 3>, 32> slots{};
    const auto draw = [&](const Slots& s) {
        triangles.push_back(fromLeastCorner({slots.at(s[0]), slots.at(s[1]), slots.at(s[2])}));
    };
    const Bytes bytes = binaryOf(asset);
    for (const U32 offset : reachableCommands(bytes, kAssetSegment, std::array{entryOf(asset)})) {
        const auto word = loadBig<std::uint64_t>(&bytes[offset]);
        if (opcodeOf(word) == Triangle::kOpcode || opcodeOf(word) == TwoTriangles::kOpcode)
            draw(decodeFor<Triangle>(Family::F3dex2, word).slots);
        if (opcodeOf(word) == TwoTriangles::kOpcode) draw(decodeAs<TwoTriangles>(word).second);
        if (opcodeOf(word) != LoadVertices::kOpcode) continue;
        const auto load = decodeAs<LoadVertices>(word);
        verticesLoaded += roundUp(load.count, 2);
        for (U32 i = 0; i < load.count; ++i) {
            const Vertex vertex = Vertex::load(&bytes[offsetOf(load.address.offset) + i * Vertex::kBytes]);
            slots.at(load.first + i) = {vertex.position[0], vertex.position[1], vertex.position[2]};
        }
    }
    std::ranges::sort(triangles);
    return triangles;
}

TEST_F(Corpus, PlainDrawsExactlyTheTrianglesOfEachFile) {
    pipeline::Settings settings = settingsFor(pipeline::Preset::Plain);
    settings.scale = 1;
    for (const CorpusModel& model : corpus()) {
        const Source scene = formats::readModel(model.geometry).source;
        std::vector<Corners> expected;
        for (const Face& face : scene.mesh.faces) {
            Corners corners{};
            for (int i = 0; i < 9; ++i)
                corners[i / 3][i % 3] = static_cast<int>(face.corners[i / 3].position[i % 3]);
            expected.push_back(fromLeastCorner(corners));
        }
        std::ranges::sort(expected);
        unsigned loaded = 0;
        EXPECT_TRUE(trianglesDrawn(pipeline::buildAsset(scene, settings), loaded) == expected) << model.name;
    }
}

TEST_F(Corpus, ExactLoadsFewVerticesTwice) {
    pipeline::Settings settings = settingsFor(pipeline::Preset::Exact);
    settings.scale = 1;
    settings.lighting = pipeline::Lighting::None;
    const auto verticesLoaded = [&] {
        unsigned loaded = 0;
        for (const CorpusModel& model : corpus()) {
            pipeline::Asset asset = pipeline::buildAsset(formats::readModel(model.geometry).source, settings);
            if (settings.preset == pipeline::Preset::Plain) {
                sceneOf(asset).mesh.plan.scheduleVertices = true;
                pipeline::compileAndPrice(asset);
            }
            trianglesDrawn(asset, loaded);
        }
        return loaded;
    };
    // Each limit is 1% over what is measured.
    EXPECT_LE(verticesLoaded(), 19990U);
    // Faces that are dropped must not make up for a worse schedule, so this is the scheduler alone.
    settings.preset = pipeline::Preset::Plain;
    EXPECT_LE(verticesLoaded(), 22720U);
}

TEST_F(Corpus, EveryModelConvertsLegallyAtTheSizeThatBlenderGivesIt) {
    for (const CorpusModel& model : corpus()) {
        const pipeline::Asset asset = pipeline::buildAsset(formats::readModel(model.source).source,
                                                           settingsFor(pipeline::Preset::Plain));
        EXPECT_EQ(describe(asset.cost.problems), "") << model.name;
        const Box& bounds = asset.scene().bounds;
        EXPECT_LT(glm::distance(bounds.high / bounds.diagonal(),
                                model.peerBounds.high / model.peerBounds.diagonal()),
                  0.002)
            << model.name;
    }
}

TEST_F(Corpus, ExactIsCheaperThanPlainAndFast64AndAsCloseToTheSource) {
    for (const CorpusModel& model : corpus()) {
        const Source scene = formats::readModel(model.source).source;
        const pipeline::Asset exact = pipeline::buildAsset(scene, settingsFor(pipeline::Preset::Exact));
        for (const judge::Cost& other :
             {pipeline::buildAsset(scene, settingsFor(pipeline::Preset::Plain)).cost,
              model.peer().cost(200)}) {
            EXPECT_LE(exact.cost.rsp, other.rsp) << model.name;
            EXPECT_LE(exact.cost.rdp, other.rdp * 1.002) << model.name;
        }
        // Where both are right, rounding decides.
        const auto [ours, peers] = distancesFromSource(model.source, {exact.turntable(), model.peer()});
        EXPECT_LE(ours.share(), peers.share() + 0.0005) << model.name;
        EXPECT_LE(ours.meanError(), peers.meanError() + 0.05) << model.name;
    }
}

TEST_F(Corpus, EachLodLooksTheSameAtItsLargestSize) {
    for (const CorpusModel& model : corpus()) {
        const pipeline::Asset asset = pipeline::buildAsset(formats::readModel(model.source).source,
                                                           settingsFor(pipeline::Preset::Default));
        EXPECT_EQ(describe(asset.cost.problems), "") << model.name;
        EXPECT_GT(asset.artifact->contents().lods.size(), 2U) << model.name;
        for (std::size_t lod = 1; lod < asset.artifact->contents().lods.size(); ++lod)
            EXPECT_LE(lodError(asset, lod), judge::kDefaultTolerance) << model.name << " " << lod;
    }
}

TEST(AssimpTestModels, EachCommonFileConvertsLegallyOrIsRefusedByName) {
    const Path root = "/usr/share/assimp/models";
    if (!std::filesystem::exists(root)) GTEST_SKIP() << "needs assimp-testmodels";
    int converted = 0;
    int refused = 0;
    for (const char* folder : {"glTF2", "OBJ", "FBX", "Collada"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
            if (!formats::looksLikeModel(entry.path())) continue;
            try {
                const pipeline::Asset asset = pipeline::buildAsset(formats::readModel(entry.path()).source,
                                                                   settingsFor(pipeline::Preset::Plain));
                EXPECT_EQ(describe(asset.cost.problems), "") << entry.path();
                ++converted;
            } catch (const Error&) {
                const Ran ran = Workspace().n64opt(
                    {"build", entry.path(), "-o", "out", "--preset", "plain", "--no-cache"});
                EXPECT_EQ(ran.exitCode, 3) << entry.path();
                EXPECT_THAT(ran.err,
                            testing::StartsWith("error: " + entry.path().parent_path().string() + "/"));
                ++refused;
            }
        }
    }
    EXPECT_GE(converted, 65);
    EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace n64opt::test
