#include <cfenv>

#include <gmock/gmock.h>

#include "formats/read/model.h"
#include "formats/write/embedded.h"
#include "lib/targets/f3dex/simulate/posing.h"
#include "tests/support/assets.h"
#include "tests/support/console.h"
#include "tests/support/f3dex.h"
#include "tests/support/mips_level.h"
#include "tests/support/skin.h"

namespace n64opt::test {
namespace {

constexpr N64optPlace kIdentity{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

class Pose : public testing::Test {
protected:
    enum Bones : std::uint8_t { Root, Body, Back, Stem, Tail, Count = 7 };
    using Joints = std::array<N64optJoint, Count>;

    void SetUp() override {
        pipeline::Settings settings;
        settings.preset = pipeline::Preset::Plain;
        asset =
            pipeline::buildAsset(formats::readModel(sourceDir() / "sample_data/fish.glb").source, settings);
        rig = rigTableOf(asset).data();
    }

    [[nodiscard]] Joints leapAt(float seconds, bool loop) const {
        Joints pose{};
        n64opt_sample_clip(rig, motionOf(asset).clips.at(1).bytes.data(), seconds, loop ? 1 : 0, pose.data());
        return pose;
    }
    [[nodiscard]] glm::vec3 placeOf(const Joints& pose, Bones bone,
                                    const N64optPlace& model = kIdentity) const {
        std::array<N64optPlace, Count> bones{};
        n64opt_place_bones(rig, pose.data(), &model, bones.data());
        return {bones[bone].m[3][0], bones[bone].m[3][1], bones[bone].m[3][2]};
    }

    pipeline::Asset asset;
    const void* rig = nullptr;
};

TEST_F(Pose, AClipLoopsBothWaysOrStaysAtItsEnds) {
    for (const float seconds : {0.75F, 3.75F, -0.75F})
        EXPECT_NEAR(placeOf(leapAt(seconds, true), Body).y, 40, 0.4);
    for (const float seconds : {3.75F, -0.75F}) EXPECT_NEAR(placeOf(leapAt(seconds, false), Body).y, 0, 0.4);
}

TEST_F(Pose, AGameTurnsABoneAndThoseBeyondItFollow) {
    Joints pose{};
    n64opt_rest_pose(rig, pose.data());
    N64optPlace model = kIdentity;
    model.m[3][1] = 7;
    EXPECT_LT(glm::distance(placeOf(pose, Tail, model), {0, 7, -48}), 0.01);
    pose[Stem].rotation[1] = pose[Stem].rotation[3] = std::sqrt(0.5F);
    EXPECT_LT(glm::distance(placeOf(pose, Tail, model), {-23, 7, -25}), 0.01);
}

TEST_F(Pose, ABlendTurnsTheShorterWay) {
    Joints from{};
    n64opt_rest_pose(rig, from.data());
    Joints to = from;
    to[Stem].rotation[1] = to[Stem].rotation[3] = -std::sqrt(0.5F);
    to[Body].translation[1] = 10;
    n64opt_blend_poses(rig, from.data(), to.data(), 0.5F, to.data());
    EXPECT_LT(glm::distance(placeOf(to, Tail), {-16.26F, 5, -41.26F}), 0.02);
}

TEST_F(Pose, TinyAndHugeNumbersMakeNothingThatWouldTrap) {
    std::array<N64optPlace, Count> bones{};
    Bytes matrices(std::size_t{64} * Count);
    for (const float odd : {1e-30F, 1e-11F, 0.0F, 1e6F}) {
        const N64optPlace model{{{odd, 0, 0, 0}, {0, 1, odd, 0}, {0, 0, 1, 0}, {odd, 0, 0, 1}}};
        std::feclearexcept(FE_ALL_EXCEPT);
        Joints pose = leapAt(odd, true);
        pose[Back].scale[0] = pose[Stem].scale[0] = pose[Tail].translation[1] = odd;
        n64opt_blend_poses(rig, pose.data(), leapAt(1, false).data(), odd / 4, pose.data());
        n64opt_place_bones(rig, pose.data(), &model, bones.data());
        EXPECT_EQ(n64opt_write_matrices(rig, bones.data(), matrices.data()), 64U * 6);
        EXPECT_EQ(std::fetestexcept(FE_UNDERFLOW | FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO), 0) << odd;
    }
}

TEST_F(Pose, TheRuntimeGivesEachInstanceItsOwnMatricesAndCullsByAllItsClips) {
    std::get<Model>(asset.content).camera.emplace();
    pipeline::compileAndPrice(asset);
    const N64optAsset posed =
        runtimeAssetOf(*asset.artifact, asset.artifact->layout().motion->runtime.value());
    const auto at = [&](float y, std::uint32_t pose) {
        return N64optInstance{&posed, {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, y, -1000, 1}}, 0, 0, 0,
                              pose};
    };
    // The second is just too low to be seen at rest.
    std::array instances{at(0, 0x1000), at(-575, 0x2000), at(-900, 0x3000)};
    std::array<N64optScratch, 3> scratch{};
    Bytes list(std::size_t{8} * N64OPT_MOST_COMMANDS(3));
    const N64optCamera camera = f3dex::runtimeCamera({{0, 0, 0}, {0, 0, -1}, 50, 10, 20000});

    const N64optResult result =
        n64opt_draw(&camera, instances.data(), 3, scratch.data(), list.data(), N64OPT_MOST_COMMANDS(3));

    EXPECT_EQ(result.bytes, 5U * 8);
    EXPECT_EQ(loadBig<std::uint64_t>(list.data()), 0xDB06003400001000U);
    EXPECT_EQ(loadBig<std::uint64_t>(&list[16]), 0xDB06003400002000U);
}

TEST_F(Pose, AMipsBuildOfTheCWritesTheSameMatrices) {
    if (!canRunMips()) GTEST_SKIP() << "needs a MIPS compiler and qemu-mips";
    const Workspace workspace;
    writeC(workspace, "fish", asset);
    for (const auto& [name, source] : formats::runtimeSources()) workspace.write(name, source);
    workspace.write("run.c", R"(#include "fish.h"
#include "n64opt_runtime.h"
void print(const void* bytes, unsigned count);
void run(void) {
    static const N64optPlace model = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    static N64optJoint pose[fish_BONES];
    static N64optPlace bones[fish_BONES];
    static Mtx matrices[fish_MATRICES];
    n64opt_sample_clip(fish_rig, fish_clip_swim, 0.37f, 1, pose);
    n64opt_place_bones(fish_rig, pose, &model, bones);
    print(matrices, n64opt_write_matrices(fish_rig, bones, matrices));
})");
    const Bytes expected =
        f3dex::posedMatrices(rigTableOf(asset), motionOf(asset).clips.at(0).bytes, 0.37, glm::dmat4(1));
    EXPECT_TRUE(runOnMips(workspace, {"run.c", "fish.c", "fish.clips.c", "n64opt_pose.c"}) ==
                formats::asText(expected));
}

}  // namespace
}  // namespace n64opt::test
