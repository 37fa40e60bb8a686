// Lists for each game's engine.
#include <gmock/gmock.h>

#include "formats/settings/profiles.h"
#include "formats/write/asset_files.h"
#include "lib/targets/f3dex/gbi/codec.h"
#include "lib/targets/f3dex/gbi/walk.h"
#include "lib/targets/f3dex/lists/render_state.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "tests/support/assets.h"
#include "tests/support/f3dex.h"

namespace n64opt::test {
namespace {

using namespace gbi;
using testing::HasSubstr;
using testing::Not;

/// A tinted, textured box; a cut-out; and a pane of glass.
Mesh threeLayers() {
    Mesh mesh = emptyMesh();
    mesh.materials[0].image = quadrants(16, 16);
    setColor(addBox(mesh, {{0, 0, 0}, {1, 1, 1}}, {{0, 0}, {1, 1}}), {1, 0.7F, 0.7F, 1});
    const auto holed = quadrants(16, 16);
    std::fill_n(holed->image.pixels.begin(), 64, Rgba{});
    mesh.materials.emplace_back(unlit(holed)).layer = Layer::Cutout;
    addBox(mesh, {{2, 0, 0}, {3, 1, 1}}, {{0, 0}, {1, 1}});
    mesh.materials.emplace_back().layer = Layer::Translucent;
    setColor(addBox(mesh, {{1, 0, 1.5F}, {2.5F, 1, 1.6F}}), {0, 1, 0, 0.5F});
    return mesh;
}

pipeline::Asset buildFor(std::string_view profile, const Mesh& mesh,
                         pipeline::Preset preset = pipeline::Preset::Exact) {
    formats::AssetOptions options;
    options.settings = settingsFor(preset);
    formats::applyProfile(profile, options);
    return build(mesh, options.settings);
}

/// Follows what a list sets, from a state.
struct Modes {
    U32 high;
    U32 low;
    U32 geometry;
    bool operator==(const Modes&) const = default;

    void run(const Program& program, Address list) {
        for (const Command& command : std::get<CommandList>(program.symbols[list.symbol].contents)) {
            if (const auto* call = std::get_if<CallList>(&command)) run(program, call->address);
            if (const auto* set = std::get_if<SetHighModes>(&command))
                high = (high & ~set->mask()) | set->value;
            if (const auto* set = std::get_if<SetLowModes>(&command)) low = set->value;
            if (const auto* set = std::get_if<SetGeometryMode>(&command))
                geometry = (geometry & ~set->clear) | set->set;
        }
    }
};

TEST(Engines, EachProfileDrawsTheSamePictureAndLeavesEachLayerAsItsEngineSetIt) {
    const pipeline::Asset plain = build(threeLayers());
    for (const formats::Profile& profile : formats::profiles()) {
        const pipeline::Asset asset = buildFor(profile.name, threeLayers());
        EXPECT_EQ(describe(asset.cost.problems), "") << profile.name;
        EXPECT_LT(difference(asset.turntable(), plain.turntable(), 150).share(), 0.002) << profile.name;
        ASSERT_EQ(compiledOf(asset).lods[0].layers.size(), 3U);
        for (const auto& [layer, list] : compiledOf(asset).lods[0].layers) {
            const f3dex::RenderState rest = f3dex::restingState(profile.host, layer);
            const Modes before{rest.pipeline.high, rest.pipeline.low, rest.geometry};
            Modes after = before;
            after.run(compiledOf(asset).program, list);
            EXPECT_EQ(after, before) << profile.name << ' ' << kLayerNames[layer];
        }
    }
}

TEST(Engines, MarioKeepsTheRenderModeAndTheZBufferAndGetsAGeoLayout) {
    Mesh ball = emptyMesh();
    addSphere(ball, 1, 16);
    const pipeline::Asset asset = buildFor("hackersm64", ball, pipeline::Preset::Default);
    const formats::Files files = formats::assetFiles({"ball"}, asset);
    EXPECT_THAT(listing(asset), HasSubstr("G_MW_LIGHTCOL"));
    EXPECT_THAT(listing(buildFor("sm64", ball)),
                Not(testing::AnyOf(HasSubstr("G_RM_"), HasSubstr("G_ZBUFFER"))));
    EXPECT_THAT(files.at("ball.geo.inc.c"), HasSubstr("GEO_DISPLAY_LIST(LAYER_OPAQUE, ball_lod1_dl)"));
    EXPECT_EQ(countOf(files.at("ball.geo.inc.c"), "GEO_RENDER_RANGE"), asset.model()->lods.size() + 1);
}

TEST(Engines, ZeldasListsFadeIntoTheGamesFogAndTogetherDrawAll) {
    const pipeline::Asset asset = buildFor("oot", threeLayers());
    const auto draw = [&](CommandList commands, std::initializer_list<const char*> lists) {
        const std::vector<targets::NamedOffset>& known = asset.artifact->layout().lists;
        for (const char* name : lists)
            commands.emplace_back(CallList{{segmented(
                kAssetSegment, std::ranges::find(known, name, &targets::NamedOffset::name)->offset)}});
        const f3dex::Frame frame(
            asF3dex(*asset.artifact).bytes(),
            {.camera = orbitCamera(asset.scene().bounds, 200, kFront), .background = {0, 0, 255, 255}},
            commands);
        return f3dex::simulate(frame.task(), {}).picture;
    };
    const Image nothing = draw({}, {});
    EXPECT_EQ(draw({}, {"opa_dl", "xlu_dl"}), draw({}, {"dl"}));
    EXPECT_GT(judge::compare(draw({}, {"dl"}), nothing, {}).wrong, 1000);
    const CommandList thickBlueFog{PipeSync{}, SetFogColor{0x0000FFFF}, MoveWord{MoveWord::Fog, 0, 255}};
    EXPECT_EQ(judge::compare(draw(thickBlueFog, {"dl"}), nothing, {}).wrong, 0);
}

TEST(MaterialRules, ADecalShowsOnTheWallThatItLiesIn) {
    Mesh mesh = square(unlit());
    mesh.materials.emplace_back(unlit()).name = "Poster";
    for (Face face : square(unlit()).faces) {
        face.material = 1;
        for (Corner& corner : face.corners)
            corner.position = glm::mix(corner.position, mesh.faces[0].corners[0].position, 0.2F);
        mesh.faces.push_back(face);
    }
    pipeline::Settings settings = settingsFor(pipeline::Preset::Exact);
    settings.materials = {{.match = "*", .tint = Rgba{0, 0, 255, 255}},
                          {.match = "post*", .decal = true, .tint = Rgba{255, 0, 0, 255}}};
    const pipeline::Asset asset = build(mesh, settings);
    for (const Direction direction : {kFront, Direction{40, 10}})
        EXPECT_LT(colorDistance(simulate(asset, direction).picture.at(160, 120), {255, 0, 0, 255}), 20);
    EXPECT_GT(std::ranges::count(simulate(asset).picture.pixels, Rgba{0, 0, 255, 255}), 3000);
}

TEST(Engines, PassesAreMeasuredAsTheGameWillDrawThem) {
    using Outcome = pipeline::PassReport::Outcome;
    for (const formats::Profile& profile : formats::profiles()) {
        const pipeline::Asset asset = buildFor(profile.name, threeLayers());
        const auto isKept = [](const pipeline::PassReport& pass) { return pass.outcome == Outcome::Kept; };
        const auto last = std::find_if(asset.explanation.rbegin(), asset.explanation.rend(), isKept);
        ASSERT_NE(last, asset.explanation.rend());
        EXPECT_EQ(last->after.cost.rsp, asset.cost.rsp) << profile.name;
        EXPECT_EQ(last->after.cost.rdp, asset.cost.rdp) << profile.name;

        // A new colour would take the fog off a vertex.
        const auto modify =
            std::ranges::find(asset.explanation, "modify-vertices", &pipeline::PassReport::name);
        EXPECT_EQ(modify->outcome == Outcome::NothingToDo, profile.host.fog) << profile.name;
    }
}

}  // namespace
}  // namespace n64opt::test
