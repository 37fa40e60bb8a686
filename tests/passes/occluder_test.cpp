#include <gmock/gmock.h>

#include "lib/passes/level/occluders.h"
#include "lib/rays/tracer.h"
#include "lib/scene/geometry.h"
#include "lib/scene/random.h"
#include "tests/support/assets.h"
#include "tests/support/f3dex.h"
#include "tests/support/levels.h"
#include "tests/support/property.h"

namespace n64opt::test {
namespace {

/// Two balls, at z = 20 and -20, for a wall between them to hide.
Mesh twoBalls() {
    Mesh mesh = emptyMesh(unlit());
    for (const float z : {-20.0F, 20.0F}) {
        mesh.parts.emplace_back();
        translate(addSphere(mesh, 1, 6), {0, 0, z});
    }
    return mesh;
}

pipeline::Settings asLevel() {
    pipeline::Settings settings = settingsFor(pipeline::Preset::Plain);
    settings.level.asLevel = true;
    settings.scale = 16;
    return settings;
}

bool hides(const N64optLevelResult& result, glm::vec3 center, float radius) {
    return n64opt_is_hidden(&result.occlusion, &center.x, radius) != 0;
}

TEST(Occluders, ANamedMeshIsNotDrawnAndHidesFromEitherSide) {
    Mesh mesh = twoBalls();
    mesh.parts.emplace_back().name = "Occluder.001";
    addQuad(mesh, {{{-5, -5, 0}, {5, -5, 0}, {5, 5, 0}, {-5, 5, 0}}});
    const pipeline::Asset asset = build(mesh, asLevel());
    const LevelViewer subject = viewerOf(asset);
    EXPECT_EQ(asset.scene().mesh.faces.size(), twoBalls().faces.size());
    for (const float side : {-1.0F, 1.0F}) {
        const N64optLevelResult result = subject.draw(subject.cameraAt({0, 0, 400 * side}, {}, 60)).result;
        EXPECT_EQ(result.drawn, 1U);
        EXPECT_TRUE(hides(result, {0, 0, -100 * side}, 50));
        EXPECT_FALSE(hides(result, {0, 0, -40 * side}, 50));
        EXPECT_FALSE(hides(result, {70, 0, -100 * side}, 50));
    }
    EXPECT_EQ(subject.draw(subject.cameraAt({600, 0, 400}, {}, 90)).result.drawn, 2U);
}

TEST(Occluders, OneThatIsNotAFlatQuadIsRefused) {
    pipeline::Settings settings = asLevel();
    settings.level.occluders = {{{{{0, 0, 0}, {1, 1, 0}, {1, 0, 0}, {0, 1, 0}}}}};
    EXPECT_THAT([&] { (void)build(twoBalls(), settings); },
                testing::ThrowsMessage<std::exception>(testing::HasSubstr("convex")));
}

TEST(Occluders, F3dex3GetsThemAsCandidatesForItsPlane) {
    pipeline::Settings settings = asLevel();
    settings.level.occluders = {{{{{-5, -4, 0}, {5, -4, 0}, {5, 4, 0}, {-5, 4, 0}}}}};
    settings.target = "f3dex3";
    const std::vector<gbi::Symbol> symbols = compiledOf(build(twoBalls(), settings)).program.symbols;
    const auto found = std::ranges::find(symbols, "occlusion_planes", &gbi::Symbol::name);
    ASSERT_NE(found, symbols.end());
    const auto& bytes = std::get<Bytes>(found->contents);
    EXPECT_EQ(loadBig<std::int16_t>(&bytes[6]), 80);
    EXPECT_EQ(loadBig<std::int16_t>(&bytes[8]), -64);
    EXPECT_EQ(std::bit_cast<float>(loadBig<std::uint32_t>(&bytes[24])), 160 * 128);
}

/// A wall of squares with some missing, turned any way, between two balls.
Mesh wallWithOpenings(Random& random) {
    Mesh mesh = twoBalls();
    const glm::vec3 normal = glm::normalize(glm::vec3(0, 0, 2) + random.inBall());
    const std::array axes = tangentsOf(normal);
    const auto at = [&](int x, int y) {
        return axes[0] * (3.0F * static_cast<float>(x - 4)) + axes[1] * (3.0F * static_cast<float>(y - 4));
    };
    const bool twoSided = random.share() < 0.5F;
    for (int i = 0; i < 64; ++i) {
        const int x = i % 8;
        const int y = i / 8;
        for (Face& face : addQuad(mesh, {at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)}))
            face.twoSided = twoSided;
        if (random.share() < 0.1F) mesh.faces.resize(mesh.faces.size() - 1 - random.below(2));
    }
    return mesh;
}

TEST(Occluders, NothingThatARayReachesIsEverHidden) {
    int hidden = 0;
    checkProperty(30, [&] {
        Random random(anyIn(0, 1 << 30));
        const Mesh mesh = wallWithOpenings(random);
        pipeline::Asset asset = build(mesh, asLevel());
        auto& level = std::get<Level>(asset.content);
        level.occluders = passes::findOccluders(level.mesh, level.metre);
        asset.artifact = asset.target->compile(level);
        const LevelViewer subject = viewerOf(asset);
        const rays::Tracer tracer(asset.scene().mesh);
        for (int view = 0; view < 30; ++view) {
            const glm::vec3 eye = random.inBall() * 300.0F;
            const N64optLevelResult result =
                subject.draw(subject.cameraAt(eye, random.inBall() * 50.0F, 80)).result;
            for (int ball = 0; ball < 60; ++ball) {
                const glm::vec3 center = random.inBall() * 400.0F;
                const float radius = 40 * random.share();
                if (!hides(result, center, radius)) continue;
                ++hidden;
                for (int ray = 0; ray < 40; ++ray) {
                    const glm::vec3 to = center + random.direction() * radius - eye;
                    const auto drawn = [](const rays::Hit& hit) { return hit.front || hit.face->twoSided; };
                    RC_ASSERT(tracer.nearestOf(eye, glm::normalize(to), drawn, glm::length(to)).has_value());
                }
            }
        }
    });
    EXPECT_GT(hidden, 1000);
}

}  // namespace
}  // namespace n64opt::test
