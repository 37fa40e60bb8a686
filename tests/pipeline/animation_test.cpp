#include <gmock/gmock.h>

#include "formats/json.h"
#include "formats/read/model.h"
#include "lib/scene/geometry.h"
#include "sample_data/generator/fish.h"
#include "tests/support/assets.h"
#include "tests/support/reference.h"
#include "tests/support/skin.h"

namespace n64opt::test {
namespace {

using formats::Json;
using pipeline::Preset;
using testing::HasSubstr;

/// The keys' tolerance, and the grid's rounding.
constexpr double kStatedError = 0.0035;

Path fishFile() {
    return sourceDir() / "sample_data/fish.glb";
}

pipeline::Settings moving(Preset preset) {
    pipeline::Settings settings;
    settings.preset = preset;
    return settings;
}

pipeline::Asset buildRigged(const Mesh& mesh, const Rig& rig, const pipeline::Settings& settings) {
    Source source;
    source.mesh = mesh;
    source.rig = rig;
    return pipeline::buildAsset(std::move(source), settings);
}

std::vector<std::string> bonesOf(const pipeline::Asset& asset) {
    std::vector<std::string> names;
    for (const Bone& bone : motionOf(asset).rig.bones) names.push_back(bone.name);
    return names;
}

double pictureGap(const Image& a, const Image& b) {
    return judge::compare(a, b, judge::kBackground).share();
}

TEST(Animation, PosedVerticesAreWhereTheFilesSkinPutsThem) {
    std::vector<Path> files{fishFile()};
    for (const CorpusModel& model : hasShared() ? corpus() : std::vector<CorpusModel>{})
        files.push_back(model.source);
    for (const Path& file : files) {
        const pipeline::Asset asset =
            pipeline::buildAsset(formats::readModel(file).source, moving(Preset::Plain));
        EXPECT_EQ(describe(asset.cost.problems), "") << file;
        if (!asset.model()->motion) continue;
        EXPECT_LT(distanceFromSkin(asset, file), kStatedError) << file;
        for (const PackedClip& clip : asset.model()->motion->clips)
            EXPECT_LE(clip.keyError, 0.0025) << clip.name;
    }
}

TEST(Animation, EachWayOfDrawingAPoseGivesThePictureOfThatPoseBuiltStill) {
    auto [mesh, rig] = fish();
    const Source source = formats::readModel(fishFile()).source;
    const std::vector<glm::dmat4> rest = rig.placesOf(rig.poseAt());
    const std::vector<glm::dmat4> posed = rig.placesOf(rig.poseAt(&rig.clips[1], 0.4));
    for (Face& face : mesh.faces) {
        for (Corner& corner : face.corners) {
            const glm::dmat4 move = posed[corner.bone] * glm::inverse(rest[corner.bone]);
            corner = {move * glm::dvec4(corner.position, 1), move * glm::dvec4(corner.normal, 0), corner.uv,
                      corner.color};
        }
    }
    for (const auto& [preset, format, microcode] : {std::tuple(Preset::Plain, ClipFormat::Keys, "f3dex2"),
                                                    {Preset::Exact, ClipFormat::Keys, "f3dex3"},
                                                    {Preset::Exact, ClipFormat::Frames, "f3dex2"}}) {
        pipeline::Settings settings = moving(preset);
        settings.animation.format = format;
        settings.target = microcode;
        const pipeline::Asset asset = pipeline::buildAsset(source, settings);
        pipeline::Asset still = build(mesh);
        sceneOf(still).bounds = asset.scene().bounds;

        const rdp::Result result = simulatePosed(asset, 1, 0.4, {60, 15});
        EXPECT_EQ(describe(result.problems), "");
        EXPECT_LT(pictureGap(result.picture, simulate(still, {60, 15}).picture), 0.02) << microcode;
        EXPECT_GT(pictureGap(result.picture, simulate(asset, {60, 15}).picture), 0.3);
        EXPECT_LT(pictureGap(simulate(asset).picture, simulate(build(fish().mesh)).picture), 0.01);
    }
}

TEST(Animation, OnlyBonesThatMoveSomethingOrAreNamedStay) {
    auto [mesh, rig] = fish();
    rig.bones.push_back({"mouth", 1});
    rig.bones.push_back({"helper", 1});
    rig.clips[1].tracks.push_back({8, Channel::Translation, {{0, {1, 0, 0, 0}}}});
    rig.clips[1].tracks.push_back({4, Channel::Scale, {{0, {1, 1, 1, 0}}}});
    pipeline::Settings settings = moving(Preset::Plain);
    settings.animation = {std::vector<std::string>{"LEAP", "walk"}, {"Mouth", "hat"}};
    const pipeline::Asset asset = buildRigged(mesh, rig, settings);
    EXPECT_THAT(bonesOf(asset), testing::ElementsAre("root", "body", "back", "stem", "mouth"));
    EXPECT_EQ(motionOf(asset).rig.matrices.size(), 3U);
    EXPECT_THAT(asset.diagnostics.warnings, testing::ElementsAre(HasSubstr("walk"), HasSubstr("hat")));

    settings.animation = {std::vector<std::string>{"walk"}};
    EXPECT_THROW((void)buildRigged(fish().mesh, fish().rig, settings), std::exception);
    EXPECT_FALSE(buildRigged(mesh, rig, settingsFor(Preset::Plain)).model()->motion);
}

TEST(Animation, AFaceHiddenAtRestIsKeptIfItCanComeOut) {
    Mesh mesh = emptyMesh();
    addBox(mesh, {glm::vec3(-1), glm::vec3(1)});
    addBox(mesh, {glm::vec3(-0.9F), glm::vec3(-0.6F)});
    for (Face& face : addBox(mesh, {glm::vec3(-0.5F), glm::vec3(0.5F)})) {
        for (Corner& corner : face.corners) corner.bone = 1;
    }
    Rig rig;
    rig.bones.push_back({"jack", 0});
    rig.clips = {{"pop", 1, {{1, Channel::Translation, {{0, {}}, {0.5, {0, 3, 0, 0}}, {1, {}}}}}}};
    const pipeline::Asset asset = buildRigged(mesh, rig, moving(Preset::Exact));
    EXPECT_EQ(asset.scene().mesh.faces.size(), 24U);
    EXPECT_NEAR(asset.model()->motion->bounds.high.y, 353, 3);
}

TEST(Animation, BoundsCoverAnyTurnOfATurret) {
    Mesh mesh = emptyMesh();
    addBox(mesh, {glm::vec3(-1), glm::vec3(1)});
    for (Face& face : addBox(mesh, {{0, 1, 0}, {4, 1.1F, 0.1F}})) {
        for (Corner& corner : face.corners) corner.bone = 1;
    }
    Rig rig;
    rig.bones.push_back({"turret", 0});
    pipeline::Settings settings = moving(Preset::Plain);
    settings.animation.movable = {"turret"};
    const Box bounds = buildRigged(mesh, rig, settings).model()->motion->bounds;
    EXPECT_NEAR(bounds.low.x, -425, 15);
    EXPECT_NEAR(bounds.high.z, 425, 15);
}

TEST(Animation, LodsLookTheSameInPosesAndThereIsNoImpostor) {
    const pipeline::Asset asset = pipeline::buildAsset(formats::readModel(fishFile()).source, {});
    EXPECT_FALSE(asset.model()->impostor);
    ASSERT_FALSE(asset.model()->lods.empty());
    for (std::size_t lod = 1; lod <= asset.model()->lods.size(); ++lod) {
        const double pixels = asset.model()->lods[lod - 1].maxPixels;
        judge::Difference sum;
        for (std::size_t i = 0; i < 48; ++i) {
            const Direction direction{47.0 * static_cast<double>(i), 10.0 * static_cast<double>(i % 5),
                                      1 + i};
            sum += judge::compare(asset.posed().picture(pixels, direction, 4),
                                  asset.posed(lod).picture(pixels, direction, 4), judge::kBackground);
        }
        EXPECT_LT(sum.share(), judge::kDefaultTolerance) << lod;
    }
}

TEST(Animation, SkinsOfOtherFormatsMove) {
    const Path models = "/usr/share/assimp/models";
    if (!std::filesystem::exists(models)) GTEST_SKIP() << "needs assimp-testmodels";
    for (const char* file : {"FBX/huesitos.fbx", "Collada/library_animation_clips.dae", "X/Testwuson.X"}) {
        const pipeline::Asset asset =
            pipeline::buildAsset(formats::readModel(models / file).source, moving(Preset::Exact));
        const PackedClip& clip = motionOf(asset).clips.at(0);
        const rdp::Result middle = simulatePosed(asset, 0, clip.seconds / 2);
        EXPECT_EQ(describe(middle.problems), "") << file;
        EXPECT_LE(clip.keyError, 0.0025) << file;
        EXPECT_GT(pictureGap(middle.picture, simulatePosed(asset, 0, 0).picture), 0.01) << file;
    }
}

/// A triangle whose top is pulled 3 to 1 by a bone that rises, with these keys for it.
class SkinnedGltf : public testing::Test, public Workspace {
protected:
    formats::Reading read(const std::string& interpolation, const std::vector<float>& values) {
        std::vector<float> numbers{0,     0, 0, 1, 0, 0, 0, 1, 0, /**/ 1, 0, 0, 0, 1, 0, 0,      0, 0.25F,
                                   0.75F, 0, 0, 0, 1, 0, 0, 0, 1, 0,      0, 0, 1, 0, 0, /**/ 0, 2};
        numbers.insert(numbers.end(), values.begin(), values.end());
        write("data.bin",
              ByteView(reinterpret_cast<const std::uint8_t*>(numbers.data()), 4 * numbers.size()));
        Json json = Json::parse(R"({"asset": {"version": "2.0"},
            "nodes": [{"mesh": 0, "skin": 0}, {"children": [2]}, {"name": "top"}], "skins": [{"joints": [1, 2]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 2}}]}],
            "animations": [{"channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}]})");
        json["animations"][0]["samplers"] = {{{"input", 3}, {"output", 4}, {"interpolation", interpolation}}};
        json["buffers"] = {{{"uri", "data.bin"}, {"byteLength", 4 * numbers.size()}}};
        json["bufferViews"] = {{{"buffer", 0}, {"byteLength", 4 * numbers.size()}}};
        for (const auto& [first, count, type] : {std::tuple(0, 3UL, "VEC3"),
                                                 {9, 3UL, "VEC4"},
                                                 {21, 3UL, "VEC4"},
                                                 {33, 2UL, "SCALAR"},
                                                 {35, values.size() / 3, "VEC3"}}) {
            json["accessors"].push_back({{"bufferView", 0},
                                         {"byteOffset", 4 * first},
                                         {"componentType", 5126},
                                         {"count", count},
                                         {"type", type}});
        }
        return formats::readModel(write("skin.gltf", json.dump()));
    }
    static double heightAt(const formats::Reading& model, double seconds) {
        return model.source.rig->clips.at(0).tracks.at(0).at(seconds).y;
    }
};

TEST_F(SkinnedGltf, StepsAndSplinesKeepTheirShape) {
    const formats::Reading steps = read("STEP", {0, 0, 0, 0, 4, 0});
    EXPECT_EQ(heightAt(steps, 1.99), 0);
    EXPECT_EQ(heightAt(steps, 2), 4);
    EXPECT_LT(motionOf(pipeline::buildAsset(steps.source, moving(Preset::Plain))).clips.at(0).keyError,
              0.0025);
    // It leaves 0 at a slope of 3, and comes to 4 at a slope of -1.
    EXPECT_NEAR(heightAt(read("CUBICSPLINE", {9, 9, 9, 0, 0, 0, 0, 3, 0, 0, -1, 0, 0, 4, 0, 9, 9, 9}), 1), 3,
                1e-6);
}

TEST_F(SkinnedGltf, TheErrorOfOneBoneIsReported) {
    const pipeline::Asset asset =
        pipeline::buildAsset(read("LINEAR", {0, 0, 0, 0, 4, 0}).source, moving(Preset::Plain));
    EXPECT_NEAR(motionOf(asset).mostSkinError, 1 / std::sqrt(2.0), 1e-4);
    EXPECT_NEAR(motionOf(asset).meanSkinError, 1 / std::sqrt(2.0) / 6, 1e-4);
}

TEST_F(SkinnedGltf, ADamagedClipIsLeftOutWithAWarning) {
    EXPECT_THAT(read("LINEAR", {0, 0, 0}).diagnostics.warnings,
                testing::ElementsAre(HasSubstr("clip \"0\" was left out")));
    EXPECT_THAT(read("LINEAR", {0, 0, 0, 0, NAN, 0}).source.rig->clips, testing::IsEmpty());
}

TEST(AnimationCli, WritesClipsApartAndSimulatesThem) {
    const Workspace workspace;
    const Ran built = workspace.n64opt({"build", fishFile(), "-o", "out", "--preset", "exact"});
    EXPECT_THAT(built.out, HasSubstr("clips: 2, of"));
    const Json manifest = Json::parse(workspace.text("out/fish.json"));
    EXPECT_EQ(manifest.at("bones"), 7);
    EXPECT_EQ(manifest.at("bytes"), workspace.text("out/fish.bin").size());
    EXPECT_THAT(workspace.text("out/fish.h"),
                testing::AllOf(HasSubstr("#define fish_BONE_fin_L 5"), HasSubstr("fish_clip_leap[]")));

    const auto picture = [&](const char* seconds) {
        const Ran ran = workspace.n64opt({"simulate", "out/fish.json", "--pixels", "100", "--clip", "swim",
                                          "--time", seconds, "--png", "a.png", "--write-frame", "frame.bin"});
        EXPECT_EQ(ran.exitCode, 0) << ran.err;
        return workspace.text("a.png");
    };
    EXPECT_TRUE(picture("0.25") != picture("0.75"));
    EXPECT_TRUE(picture("0.25") == picture("2.25"));
    EXPECT_EQ(workspace.n64opt({"simulate", "frame.bin", "--frame", "--png", "b.png"}).exitCode, 0);
    EXPECT_TRUE(workspace.text("a.png") == workspace.text("b.png"));

    const Ran unknown = workspace.n64opt({"simulate", "out/fish.json", "--clip", "fly"});
    EXPECT_EQ(unknown.exitCode, 2);
    EXPECT_THAT(unknown.err, HasSubstr("it has swim, leap"));
    workspace.write("out/fish.clips.bin", "damaged");
    EXPECT_EQ(workspace.n64opt({"simulate", "out/fish.json", "--clip", "swim"}).exitCode, 3);
}

}  // namespace
}  // namespace n64opt::test
