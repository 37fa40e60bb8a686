#include <gmock/gmock.h>

#include "lib/budget/build_within.h"
#include "lib/budget/summarize.h"
#include "lib/budget/summary.h"
#include "sample_data/generator/samples.h"
#include "tests/support/assets.h"
#include "tests/support/f3dex.h"
#include "tests/support/levels.h"

namespace n64opt::test {
namespace {

using namespace budget;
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

Budget fitting(std::vector<Limit> limits) {
    return {.limits = std::move(limits), .fit = true};
}

Asset buildTo(const Budget& budget, const Mesh& mesh, Preset preset = Preset::Exact) {
    Source source;
    source.mesh = mesh;
    return buildWithin(budget, std::move(source), settingsFor(preset));
}

Summary fitted(const Budget& budget, Preset preset = Preset::Exact) {
    const Asset asset = buildTo(budget, globe(), preset);
    Summary summary = summarize(asset, budget);
    EXPECT_EQ(describe(asset.cost.problems), "");
    EXPECT_TRUE(breachesOf(summary, budget).empty());
    return summary;
}

TEST(Fit, GivesUpOnlyAsMuchDetailAsItMust) {
    const Summary asset = fitted(fitting({{Metric::Triangles, Severity::Fail, 200}}));
    EXPECT_GT(asset.meshes[0].triangles, 170U);
    EXPECT_EQ(asset.textures.at(0).width, 32);
    EXPECT_EQ(asset.antialiasing, Antialiasing::Full);
    EXPECT_THAT(asset.diagnostics.notes, Contains(HasSubstr("gave up detail")));
}

TEST(Fit, GivesUpAntialiasingForFillAndTexelsForMemory) {
    const Summary whole = summarize(build(globe(), settingsFor(Preset::Exact)), {});
    const double fill = summarize(build(square(unlit()), settingsFor(Preset::Exact)), {}).inGame.rdp;
    EXPECT_EQ(buildTo(fitting({{Metric::Rdp, Severity::Fail, fill * 0.93}}), square(unlit()))
                  .scene()
                  .mesh.plan.antialiasing,
              Antialiasing::Reduced);

    const Summary smaller = fitted(fitting({{Metric::TextureBytes, Severity::Warn, 600}}));
    EXPECT_EQ(smaller.meshes[0].triangles, whole.meshes[0].triangles);
    EXPECT_THAT(smaller.diagnostics.notes,
                Contains(HasSubstr("\"land\", from 32x32 rgba16 to 16x16 rgba16")));

    const Summary indexed =
        fitted(fitting({{Metric::TextureFormats, Severity::Fail, 0, {TextureFormat::I4, TextureFormat::Ci8}},
                        {Metric::TextureSize, Severity::Fail, 20}}));
    EXPECT_EQ(indexed.textures.at(0).format, TextureFormat::Ci8);
}

TEST(Fit, GivesUpLodsBeforeAnythingThatShows) {
    const Summary whole = summarize(build(globe(), settingsFor(Preset::Default)), {});
    const Summary asset = fitted(
        fitting({{Metric::Bytes, Severity::Fail, static_cast<double>(whole.bytes) - 500}}), Preset::Default);
    EXPECT_EQ(asset.meshes[0].triangles, whole.meshes[0].triangles);
    EXPECT_LT(asset.meshes.size(), whole.meshes.size());
}

TEST(Fit, GivesUpNothingWithinBudgetOrForALimitThatCannotBeReached) {
    const Bytes whole = binaryOf(build(globe(), settingsFor(Preset::Exact)));
    EXPECT_EQ(binaryOf(buildTo(fitting({{Metric::Triangles, Severity::Fail, 5000}}), globe())), whole);
    EXPECT_EQ(binaryOf(buildTo(fitting({{Metric::Bytes, Severity::Fail, 40}}), globe())), whole);
}

TEST(Fit, BringsALevelWithinItsFrameTimeAndItsTextureMemory) {
    const Summary whole = summarize(buildCourtyard(settingsFor(Preset::Plain)), {});
    const Budget budget =
        fitting({{Metric::Frame, Severity::Fail, whole.frames->slow * 0.995},
                 {Metric::TextureBytes, Severity::Fail, static_cast<double>(whole.textureBytes) - 1000}});
    EXPECT_EQ(breachesOf(whole, budget).size(), 2U);
    EXPECT_TRUE(
        breachesOf(summarize(buildWithin(budget, readCourtyard().source, settingsFor(Preset::Plain)), {}),
                   budget)
            .empty());
}

}  // namespace
}  // namespace n64opt::test
