#include <gmock/gmock.h>

#include "lib/budget/summary.h"
#include "sample_data/generator/samples.h"
#include "tests/support/assets.h"
#include "tests/support/levels.h"

namespace n64opt::test {
namespace {

using namespace pipeline;
using testing::Contains;
using testing::HasSubstr;

Mesh globe() {
    Mesh mesh = emptyMesh();
    const auto image =
        std::make_shared<SourceImage>(SourceImage{"land", Image(32, 32), TextureFormat::Rgba16});
    for (int i = 0; i < 32 * 32; ++i) image->image.pixels[i] = roundColor({i % 32 * 8, i / 4, 90, 255});
    mesh.materials[0].image = image;
    addSphere(mesh, 1, 24);
    addBox(mesh, {{-1, -2, -1}, {1, -1, 1}}, {{0, 0}, {1, 1}});
    return mesh;
}

Settings fitting(std::vector<Limit> limits, Preset preset = Preset::Exact) {
    Settings settings = settingsFor(preset);
    settings.budget = {std::move(limits), kQuotedPixels, true};
    return settings;
}

Summary fitted(const Settings& settings) {
    const Asset asset = build(globe(), settings);
    Summary summary = summarize(asset, settings.budget);
    EXPECT_EQ(describe(asset.cost.problems), "");
    EXPECT_TRUE(breachesOf(summary, settings.budget).empty());
    return summary;
}

TEST(Fit, GivesUpOnlyAsMuchDetailAsItMust) {
    const Summary asset = fitted(fitting({{Figure::Triangles, Severity::Fail, 200}}));
    EXPECT_GT(asset.meshes[0].triangles, 170U);
    EXPECT_EQ(asset.textures.at(0).width, 32);
    EXPECT_EQ(asset.antialiasing, Antialiasing::Full);
    EXPECT_THAT(asset.diagnostics.notes, Contains(HasSubstr("gave up detail")));
}

TEST(Fit, GivesUpAntialiasingForFillAndTexelsForMemory) {
    const Summary whole = summarize(build(globe(), settingsFor(Preset::Exact)), {});
    const double fill = summarize(build(square(unlit()), settingsFor(Preset::Exact)), {}).inGame.rdp;
    EXPECT_EQ(build(square(unlit()), fitting({{Figure::Rdp, Severity::Fail, fill * 0.93}}))
                  .scene.mesh.plan.antialiasing,
              Antialiasing::Reduced);

    const Summary smaller = fitted(fitting({{Figure::TextureBytes, Severity::Warn, 600}}));
    EXPECT_EQ(smaller.meshes[0].triangles, whole.meshes[0].triangles);
    EXPECT_THAT(smaller.diagnostics.notes,
                Contains(HasSubstr("\"land\", from 32x32 rgba16 to 16x16 rgba16")));

    const Summary indexed =
        fitted(fitting({{Figure::TextureFormats, Severity::Fail, 0, {TextureFormat::I4, TextureFormat::Ci8}},
                        {Figure::TextureSize, Severity::Fail, 20}}));
    EXPECT_EQ(indexed.textures.at(0).format, TextureFormat::Ci8);
}

TEST(Fit, GivesUpLevelsOfDetailBeforeAnythingThatShows) {
    const Summary whole = summarize(build(globe(), settingsFor(Preset::Default)), {});
    const Summary asset = fitted(
        fitting({{Figure::Bytes, Severity::Fail, static_cast<double>(whole.bytes) - 500}}, Preset::Default));
    EXPECT_EQ(asset.meshes[0].triangles, whole.meshes[0].triangles);
    EXPECT_LT(asset.meshes.size(), whole.meshes.size());
}

TEST(Fit, GivesUpNothingWithinBudgetOrForALimitThatCannotBeReached) {
    const Bytes whole = build(globe(), settingsFor(Preset::Exact)).binary.bytes;
    EXPECT_EQ(build(globe(), fitting({{Figure::Triangles, Severity::Fail, 5000}})).binary.bytes, whole);
    EXPECT_EQ(build(globe(), fitting({{Figure::Bytes, Severity::Fail, 40}})).binary.bytes, whole);
}

TEST(Fit, BringsALevelWithinItsFrameTimeAndItsTextureMemory) {
    const Summary whole = summarize(buildCourtyard(settingsFor(Preset::Plain)), {});
    const Settings settings =
        fitting({{Figure::Frame, Severity::Fail, whole.frames->slow * 0.995},
                 {Figure::TextureBytes, Severity::Fail, static_cast<double>(whole.textureBytes) - 1000}},
                Preset::Plain);
    EXPECT_EQ(breachesOf(whole, settings.budget).size(), 2U);
    EXPECT_TRUE(breachesOf(summarize(buildCourtyard(settings), {}), settings.budget).empty());
}

}  // namespace
}  // namespace n64opt::test
