#include <numeric>

#include <gmock/gmock.h>

#include "lib/rdp/handover.h"
#include "tests/support/assets.h"
#include "tests/support/lists.h"

namespace n64opt::test {
namespace {

using namespace gbi;

class Simulator : public testing::Test, public ListRig {
protected:
    /// The compute cycles that these commands add.
    [[nodiscard]] rdp::Count cyclesOf(const CommandList& commands) const {
        return run(commands).figures.rsp.computeCycles - run({}).figures.rsp.computeCycles;
    }
    [[nodiscard]] static Rgba middleOf(const rdp::Result& result) { return result.picture.at(160, 120); }
};

constexpr Rgba kRedPixel{255, 0, 0, 255};

TEST_F(Simulator, ATriangleCostsWhatItsFateDoes) {
    EXPECT_EQ(cyclesOf({kTriangle}), 165);
    EXPECT_EQ(cyclesOf({Triangle{{0, 2, 1}}}), 51);
    EXPECT_EQ(cyclesOf({Triangle{{3, 5, 4}}}), 39);
    EXPECT_EQ(cyclesOf({TwoTriangles{{0, 2, 1}, {0, 2, 1}}}), 90);
    EXPECT_EQ(cyclesOf({LoadVertices{vertices, 3, 0}}), 222);
    const rdp::Figures clipped = run({Triangle{{0, 3, 2}}}).figures;
    EXPECT_EQ(clipped.trianglesClipped, 1);
    EXPECT_EQ(clipped.trianglesDrawn, 2);
}

TEST_F(Simulator, DrawsTheSecondTriangleOfAPairFirst) {
    const CommandList greenCopy{
        LoadVertices{vertices, 3, 6}, ModifyVertex{6, ModifyVertex::Color, 0x00FF00FF},
        SetGeometryMode{geometry::kSmooth, 0}, SetLowModes{0, 32, render::kFlat.oneCycle()}};
    EXPECT_EQ(middleOf(run(greenCopy + CommandList{TwoTriangles{{0, 1, 2}, {6, 7, 8}}})), kRedPixel);
    EXPECT_EQ(middleOf(run(greenCopy + CommandList{TwoTriangles{{6, 7, 8}, {0, 1, 2}}})),
              (Rgba{0, 255, 0, 255}));
}

TEST_F(Simulator, CullsAListOnlyIfItsVolumeIsOutOfView) {
    EXPECT_EQ(run({CullList{3, 5}, kTriangle}).figures.trianglesSubmitted, 0);
    EXPECT_EQ(run({CullList{2, 5}, kTriangle}).figures.trianglesSubmitted, 1);
}

TEST(DepthBranch, ComparesScreenZOrWAsTheMicrocodeDoes) {
    // The vertex is at w = 1000, which between planes at 100 and 5000 is 0.918 of the way along Z.
    for (const auto& [microcode, depth] : {std::pair("f3dex2", 0.918 * 1022 * 65536),
                                           {"f3dex3", 0.918 * 32766 * 65536},
                                           {"f3dzex2", 1000.0},
                                           {"f3dex3-brw", 1000.0}}) {
        ListRig rig(microcode);
        const Address near = rig.program.add({"near", CommandList{kTriangle, EndList{}}});
        const auto takenAt = [&](double threshold) {
            return rig.run({Half1{near}, BranchIfNearer{0, static_cast<U32>(threshold)}})
                       .figures.trianglesSubmitted == 1;
        };
        EXPECT_TRUE(takenAt(depth * 1.01)) << microcode;
        EXPECT_FALSE(takenAt(depth * 0.99)) << microcode;
    }
}

TEST(OcclusionPlane, DropsTrianglesBehindItExceptInTheBuildWithout) {
    for (const auto& [microcode, drawn] : {std::pair("f3dex3", 0), {"f3dex3-noc", 1}}) {
        ListRig rig(microcode);
        Bytes plane;  // The whole screen, at a clip z of 200.
        for (const int value : {0, 0, 0, 0, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0, 0, 0x7FFF, 100})
            appendBig(plane, static_cast<std::int16_t>(value));
        const MoveMemory set{rig.program.add({"plane", plane}), 24, MoveMemory::Lights, 168};
        EXPECT_EQ(rig.run({set, LoadVertices{rig.vertices, 3, 0}, kTriangle}).figures.trianglesDrawn, drawn)
            << microcode;
    }
}

TEST_F(Simulator, FogMixesInItsColourByDepth) {
    const rdp::Result result =
        run({SetGeometryMode{0, geometry::kFog}, MoveWord{MoveWord::Fog, 0, 128},
             LoadVertices{vertices, 3, 0}, SetFogColor{0x0000FFFF},
             SetOtherModes{high::kTwoCycle | high::kColorDitherOff, render::kOpaque.after(kBlendFog)},
             kTriangle});
    EXPECT_LE(colorDistance(middleOf(result), {128, 0, 128, 255}), 8);
}

TEST_F(Simulator, MemoryTrafficSetsTheTimeOfAPixel) {
    const auto cyclesIn = [&](const RenderMode& mode) {
        return run({SetLowModes{0, 32, mode.oneCycle()}, kTriangle}).figures.rdp.cycles;
    };
    const double full = cyclesIn(render::kOpaque);
    EXPECT_LT(cyclesIn(render::kOpaqueReduced), 0.9 * full);
    EXPECT_LT(cyclesIn(render::kFlat), 0.4 * full);
    EXPECT_GT(run({SetDepthImage{{0x180000}},
                   SetLowModes{0, 32, render::kOpaque.oneCycle() | low::kDepthDecal}, kTriangle})
                  .figures.rdp.cycles,
              run({SetLowModes{0, 32, render::kOpaque.oneCycle() | low::kDepthDecal}, kTriangle})
                      .figures.rdp.cycles *
                  1.05);
    options.video = rdp::Video::Off;
    EXPECT_LT(cyclesIn(render::kOpaque), full);
    options.video = rdp::Video::Shared;
    EXPECT_GT(cyclesIn(render::kOpaque), full);
}

TEST_F(Simulator, TheBreakdownsAddUpAndOverdrawCountsLayers) {
    options.breakdown = options.overdraw = true;
    const rdp::Result result = run({kTriangle, PipeSync{}, SetEnvironmentColor{}, kTriangle, kTriangle});
    const rdp::Figures& figures = result.figures;
    ASSERT_EQ(figures.batches.size(), 2U);
    EXPECT_EQ(figures.batches[1].triangles, 2);
    EXPECT_EQ(figures.batches[0].rspCycles + figures.batches[1].rspCycles, figures.rsp.cycles());
    EXPECT_EQ(std::accumulate(figures.rsp.byWork.begin(), figures.rsp.byWork.end(), rdp::Count{}),
              figures.rsp.computeCycles);
    EXPECT_NEAR(std::accumulate(figures.rdp.byWork.begin(), figures.rdp.byWork.end(), 0.0),
                figures.rdp.cycles, 1e-6);
    EXPECT_EQ(result.overdraw[120 * 320 + 160], 3);
    EXPECT_EQ(result.overdraw[0], 0);
}

/// Ten pieces of 400 bytes, each 100 cycles of the RSP's and 1000 of the RDP's.
std::pair<double, double> finishAndStall(rdp::Output output, std::uint32_t ringBytes) {
    rdp::Handover handover(output, ringBytes);
    for (int piece = 1; piece <= 10; ++piece) handover.send(100.0 * piece, 400, 1000);
    return {handover.finish(1000), handover.rspWaiting()};
}

TEST(Handover, ARingLetsTheRspRunAheadUntilItIsFull) {
    EXPECT_EQ(finishAndStall(rdp::Output::Fifo, 65536), std::pair(10100.0, 0.0));
    // The last piece, ready at 1000, waits for the fifth or the eighth to be drawn.
    EXPECT_EQ(finishAndStall(rdp::Output::Fifo, 2000), std::pair(10100.0, 4100.0));
    EXPECT_EQ(finishAndStall(rdp::Output::Xbus, 65536), std::pair(10100.0, 7100.0));
}

TEST(Handover, DramOutputAddsTheTwoTimes) {
    EXPECT_EQ(finishAndStall(rdp::Output::Dram, 65536), std::pair(11000.0, 0.0));
}

}  // namespace
}  // namespace n64opt::test
