#include <cfenv>

#include <gmock/gmock.h>

#include "tests/support/assets.h"
#include "tests/support/f3dex.h"
#include "tests/support/mips_level.h"
#include "tests/support/prop_scene.h"

namespace n64opt::test {
namespace {

/// Boxes with made-up switch sizes, before a camera at the origin that looks down -Z.
class Runtime : public testing::Test {
protected:
    void SetUp() override { prepare(Layer::Opaque); }

    void prepare(Layer layer) {
        Mesh mesh = emptyMesh();
        addBox(mesh, {glm::vec3(-1), glm::vec3(1)});
        mesh.materials[0].layer = layer;
        Model scene = *build(mesh).model();
        scene.lods = {{scene.mesh, 100}, {scene.mesh, 20}};
        scene.camera.emplace();
        artifact = targets::makeTarget("f3dex2")->compile(scene);
        asset = runtimeAssetOf(*artifact, artifact->layout().runtime.value());
        diagonal = scene.bounds.diagonal();
    }

    [[nodiscard]] float depthFor(float pixels) const { return diagonal * camera.focal_length / pixels; }

    void add(float x, float depth, float scale = 1) {
        instances.push_back({&asset,
                             {{scale, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, scale, 0}, {x, 0, -depth, 1}},
                             static_cast<std::uint32_t>(64 * instances.size() + 64),
                             0,
                             0,
                             0});
    }

    /// The instances drawn, in order.
    std::vector<unsigned> draw(std::uint32_t capacity = 100) {
        Bytes list(std::size_t{8} * capacity + 8, 0xAA);
        std::vector<N64optScratch> scratch(instances.size());
        result =
            n64opt_draw(&camera, instances.data(), instances.size(), scratch.data(), list.data(), capacity);
        EXPECT_EQ(list[std::size_t{8} * capacity], 0xAA);
        std::vector<unsigned> order;
        for (std::size_t at = 0; at < result.bytes; at += 8) {
            if (list[at] == gbi::SetMatrix::kOpcode)
                order.push_back(loadBig<std::uint32_t>(&list[at + 4]) / 64 - 1);
        }
        return order;
    }

    N64optCamera camera = f3dex::runtimeCamera({{0, 0, 0}, {0, 0, -1}, 50, 10, 20000});
    std::unique_ptr<targets::Artifact> artifact;
    N64optAsset asset{};
    float diagonal = 0;
    std::vector<N64optInstance> instances;
    N64optResult result{};
};

TEST_F(Runtime, CullsOnlyWhatIsWhollyOutOfView) {
    const float edge = 1000 * camera.half_width / camera.focal_length;
    add(edge + 150, 1000);
    add(edge + 250, 1000);
    add(-edge - 250, 1000);
    add(0, -50);
    add(0, -1000);
    add(0, 20100);
    add(0, 20300);
    EXPECT_THAT(draw(), testing::UnorderedElementsAre(0, 3, 5));
    EXPECT_EQ(instances[3].shown, 1);
}

TEST_F(Runtime, GoesFinerAtOnceAndCoarserLate) {
    add(0, 0);
    std::vector<int> lods;
    for (const float pixels : {150.0F, 95.0F, 89.0F, 99.0F, 101.0F, 10.0F, 21.0F}) {
        instances[0].transform[3][2] = -depthFor(pixels);
        draw();
        lods.push_back(instances[0].shown - 1);
    }
    EXPECT_THAT(lods, testing::ElementsAre(0, 0, 1, 1, 0, 2, 1));
}

TEST_F(Runtime, AScaledInstanceIsThatMuchLarger) {
    add(0, depthFor(15));
    add(0, depthFor(15), 2);
    draw();
    EXPECT_EQ(instances[0].shown, 3);
    EXPECT_EQ(instances[1].shown, 2);
}

TEST_F(Runtime, DrawsFrontToBackUnlessTranslucent) {
    for (const float depth : {3000.0F, 1000.0F, 9000.0F, 2000.0F}) add(0, depth);
    EXPECT_THAT(draw(), testing::ElementsAre(1, 3, 0, 2));
    prepare(Layer::Translucent);
    EXPECT_THAT(draw(), testing::ElementsAre(2, 0, 3, 1));
}

TEST_F(Runtime, AFullListKeepsTheNearestAndSaysSo) {
    for (const float depth : {3000.0F, 1000.0F, 9000.0F, 2000.0F}) add(0, depth);
    EXPECT_THAT(draw(8), testing::ElementsAre(1, 3));
    EXPECT_EQ(result.dropped, 2U);
    EXPECT_THAT(draw(0), testing::IsEmpty());
}

TEST_F(Runtime, TinyNumbersMakeNothingThatWouldTrap) {
    add(1e-30F, 1e-25F, 1e-22F);
    add(1e-20F, 500, 1e-5F);
    add(0, 0, 0);
    std::feclearexcept(FE_ALL_EXCEPT);
    draw();
    EXPECT_EQ(std::fetestexcept(FE_UNDERFLOW | FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO), 0);
}

TEST(Props, AreLegalLookAlikeAndCostFarLessWithLods) {
    const PropScene scene;
    const rdp::Result full = scene.simulate(false);
    const rdp::Result lods = scene.simulate(true);
    EXPECT_EQ(describe(lods.problems), "");
    EXPECT_LT(3 * lods.figures.rsp.cycles(), full.figures.rsp.cycles());
    EXPECT_LT(judge::compare(full.picture, lods.picture, judge::kBackground).share(), 0.25);
}

TEST(Props, AMipsBuildOfTheRuntimeWritesTheSameBytes) {
    if (!canRunMips()) GTEST_SKIP() << "needs a MIPS compiler and qemu-mips";
    const PropScene scene;
    const Workspace workspace;
    workspace.write("run.c", R"(
extern unsigned scene_bytes;
const void* scene(void);
void print(const void* bytes, unsigned count);
void run(void) {
    const void* list = scene();
    print(list, scene_bytes);
})");
    std::vector<std::string> sources = scene.writeSources(workspace, true);
    sources.emplace_back("run.c");

    const std::string printed = runOnMips(workspace, sources);

    const Bytes expected = scene.draw(true).list;
    EXPECT_GT(expected.size(), 4000U);
    EXPECT_TRUE(printed == formats::asText(expected));
}

}  // namespace
}  // namespace n64opt::test
