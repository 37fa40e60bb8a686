// The tables of passes for LODs and for levels, run one row at a time on random input.
#include <gmock/gmock.h>

#include "lib/passes/level/lay_out.h"
#include "lib/pipeline/extract.h"
#include "lib/pipeline/level_passes.h"
#include "lib/pipeline/lod_passes.h"
#include "lib/pipeline/mesh_passes.h"
#include "lib/scene/geometry.h"
#include "lib/scene/validate.h"
#include "tests/support/assets.h"
#include "tests/support/levels.h"
#include "tests/support/property.h"

namespace n64opt::test {
namespace {

using namespace pipeline;

class Stepper {
public:
    Settings settings;
    Diagnostics diagnostics;
    Explanation explanation;
    Progress progress = [](const Step&) {};
    std::shared_ptr<const targets::Target> target = targets::makeTarget(settings.target);

    /// Calls `check` after each row that changes something.
    template <class Work>
    void run(std::span<const Pass<Work>> table, Work& work, const auto& check) {
        for (std::size_t row = 0; row < table.size(); ++row) {
            explanation.clear();
            runPasses(table.subspan(row, 1), work, {settings, *target, diagnostics, explanation, progress});
            if (!explanation.empty() && explanation[0].outcome != PassReport::Outcome::NothingToDo)
                check(table[row].name);
        }
    }
};

/// Two rooms of any size, with a pillar between them that is large enough to hide one from the other.
Bsp anyMap() {
    MapBuilder map = smallRoom();
    const auto width = static_cast<float>(64 * anyIn(6, 12));
    const auto height = static_cast<float>(64 * anyIn(2, 4));
    map.rooms[0].box.high = {width, 512, height};
    map.rooms.push_back(
        {{{width, 0, 0}, {width + 64, 96, 96}}, "textures/stone", "textures/tiles", "textures/stone"});
    map.rooms.push_back({{{width + 64, 0, 0}, {width + 400, 512, height}},
                         anyIn(0, 1) == 0 ? "textures/sky" : "textures/brick",
                         "textures/tiles",
                         "textures/planks"});
    map.lamps[0].position.x = static_cast<float>(anyIn(50, 300));
    return map.compile();
}

TEST(EachLevelPass, LeavesALegalLevelAndKeepsItsUnlitPicture) {
    std::set<std::string_view> acted;
    bool lit = false;
    checkProperty(4, [&] {
        const Workspace workspace;
        Stepper stepper;
        lit = !lit;
        if (!lit) stepper.settings.lighting = Lighting::None;
        auto level = std::get<Level>(
            extract(readMap(workspace, anyMap()).source, stepper.settings, stepper.diagnostics));
        LevelWork work(level, *stepper.target, stepper.settings);
        const Viewpoint view{level.viewpoints.at(0).eye, static_cast<float>(anyIn(-40, 40))};
        std::optional<Image> last;
        const auto check = [&](std::string_view pass) {
            acted.insert(pass);
            if (!work.legal) return;
            const rdp::Result result =
                judge::frameFrom(*stepper.target->compile(passes::drawableNow(work.draft)), view)
                    ->simulate({});
            RC_ASSERT(describe(result.problems).empty());
            RC_LOG() << pass << '\n';
            // The RDP shades with no perspective, so light moves a little wherever a face is cut or clipped.
            if (last && !lit)
                RC_ASSERT(judge::compare(*last, result.picture, judge::kBackground).share() < 0.01);
            last = result.picture;
        };
        stepper.run(mapPasses(), work, check);
        stepper.run(levelPasses(), work, check);
    });
    EXPECT_THAT(acted, testing::IsSupersetOf({"merge-coplanar-faces", "bake-lightmaps", "find-occluders",
                                              "sample-pvs", "paint-in-order"}));
}

TEST(EachLodPass, LeavesALegalModelThatLooksTheSameAtAnySize) {
    std::set<std::string_view> acted;
    checkProperty(2, [&] {
        Mesh mesh = emptyMesh();
        addSphere(mesh, 1, anyIn(10, 20));
        setColor(addBox(mesh, {{-0.5F, 0, -0.5F}, {0.5F, static_cast<float>(anyIn(1, 3)), 0.5F}}), kRed);
        const Asset exact = build(mesh, settingsFor(Preset::Exact));
        Model model = *exact.model();
        Stepper stepper;
        stepper.settings.lod.largestPixels = anyIn(40, 100);
        LodWork work{{model, *stepper.target, stepper.settings.lod,
                      lodPolisher(model, stepper.settings, *stepper.target)}};
        stepper.run(lodPasses(), work, [&](std::string_view pass) {
            acted.insert(pass);
            const judge::Turntable inGame{stepper.target->compile(passes::drawableNow(work.draft)),
                                          model.bounds, std::nullopt};
            const double pixels = anyIn(10, 40);
            RC_ASSERT(describe(inGame.cost(pixels).problems).empty());
            // Eight small pictures are a rough sample of the error.
            RC_ASSERT(difference(inGame, exact.turntable(), pixels).share() < 2 * judge::kDefaultTolerance);
        });
    });
    EXPECT_THAT(acted, testing::IsSupersetOf({"drop-finer-lods", "find-lods", "choose-lods"}));
}

TEST(Validator, NamesThePassThatBreaksAMesh) {
    Asset asset = build(square(unlit(quadrants(8, 8))));
    MeshWork work{.mesh = sceneOf(asset).mesh,
                  .use = MeshUse::StillModel,
                  .bounds = asset.scene().bounds,
                  .legal = true};
    const std::array table{Pass<MeshWork>{.name = "careless", .run = [](MeshWork& given, const PassContext&) {
                                              given.mesh.materials[0].texture = nullptr;
                                              return true;
                                          }}};
    EXPECT_THAT([&] { Stepper().run<MeshWork>(table, work, [](std::string_view) {}); },
                testing::ThrowsMessage<std::logic_error>(
                    "after the pass careless, face 0 has an image with no texture"));
}

TEST(Validator, FindsAFaceThatNoBlockDraws) {
    Level level = levelOf(buildCourtyard(settingsFor(Preset::Plain)));
    EXPECT_EQ(faultIn(level, true), std::nullopt);
    level.mesh.faces.push_back(level.mesh.faces[0]);
    EXPECT_THAT(faultIn(level, true), testing::Optional(testing::EndsWith("is in 0 blocks")));
}

TEST(Explain, GivesWhatEachPassOfAMapSavedAndTheSavingsAddUp) {
    Settings settings;
    settings.explain = true;
    settings.disabledPasses = {"distant-blocks"};
    const Asset asset = buildCourtyard(settings);
    const auto lineOf = [&](const std::string& name) {
        return asset.explanation.at(std::ranges::find(asset.explanation, name, &PassReport::name) -
                                    asset.explanation.begin());
    };
    EXPECT_EQ(lineOf("distant-blocks").outcome, PassReport::Outcome::Disabled);
    const PassReport painting = lineOf("paint-in-order");
    EXPECT_LT(painting.after.cost.rdp, 0.9 * painting.before.cost.rdp);
    EXPECT_EQ(painting.before.cost.rdp, lineOf("lay-out-blocks").after.cost.rdp);
    EXPECT_EQ(painting.after.cost.rdp, asset.frames->meanRdpCycles);
    EXPECT_EQ(painting.after.bytes, asset.artifact->size().binary);
}

}  // namespace

}  // namespace n64opt::test
