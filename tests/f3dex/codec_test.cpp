#include "lib/targets/f3dex/gbi/codec.h"

#include <gmock/gmock.h>

#include "lib/base/error.h"
#include "lib/targets/f3dex/gbi/print.h"
#include "lib/targets/f3dex/gbi/program.h"
#include "lib/targets/f3dex/gbi/walk.h"
#include "tests/support/property.h"

namespace n64opt::gbi {
namespace {

using testing::ElementsAre;

TEST(Codec, EncodesAsTheMicrocodeReads) {
    EXPECT_EQ(encode(LoadVertices{{0x06000010}, 24, 8}, Family::F3dex2), 0x0101804006000010U);
    EXPECT_EQ(encode(TwoTriangles{{0, 1, 2}, {3, 4, 31}}, Family::F3dex2), 0x060002040006083EU);
    EXPECT_EQ(encode(SetHighModes{20, 2, high::kTwoCycle}, Family::F3dex2), 0xE3000A0100100000U);
    EXPECT_EQ(encode(SetCombiner{oneCycle({just(CombinerInput::Shade), just(CombinerInput::Shade)})},
                     Family::F3dex2),
              0xFCFFFFFFFFFE793CU);
    EXPECT_EQ(encode(MoveMemory{{0}, 16, MoveMemory::Lights, 48}, Family::F3dex2), 0xDC08060A00000000U);
}

TEST(Codec, MatrixFlagsDifferInF3dex3) {
    const SetMatrix load{{0}, SetMatrix::kLoad};
    EXPECT_EQ(encode(load, Family::F3dex2) >> 32U, 0xDA380003U);
    EXPECT_EQ(encode(load, Family::F3dex3) >> 32U, 0xDA380001U);
}

TEST(Codec, AnyWordSettlesAfterOneRoundTripAndPrints) {
    test::checkProperty(3000, [] {
        const auto word = *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>());
        RC_ASSERT(!print(word, Family::F3dex2).empty());
        const std::optional<Command> command = decode(word, Family::F3dex2);
        if (!command) return;
        const std::uint64_t settled = encode(*command, Family::F3dex2);
        RC_ASSERT(encode(decode(settled, Family::F3dex2).value_or(RspNoOp{}), Family::F3dex2) == settled);
    });
}

TEST(Print, NamesFlagsAndKeepsWordsThatNoMacroMakes) {
    EXPECT_EQ(print(0xD9FDFFFF00000400, Family::F3dex2), "gsSPGeometryMode(G_LIGHTING, G_CULL_BACK)");
    EXPECT_EQ(print(0xE200001C00552078, Family::F3dex2),
              "gsSPSetOtherMode(G_SETOTHERMODE_L, 3, 29, G_RM_AA_ZB_OPA_SURF | G_RM_AA_ZB_OPA_SURF2)");
    EXPECT_EQ(print(0xE700000000000001, Family::F3dex2), "{0xE7000000, 0x00000001} /* gsDPPipeSync() */");
}

TEST(Link, AlignsSymbolsAndResolvesAddresses) {
    Program program;
    program.add({"odd", Bytes(3)});
    const Address vertices = program.add({"vertices", VertexArray(2)});
    const Address list = program.add({"list", CommandList{LoadVertices{vertices.plus(16), 1, 0}, EndList{}}});
    const Binary binary = link(program);
    EXPECT_THAT(binary.offsets, ElementsAre(0, 8, 40));
    EXPECT_EQ(loadBig<U32>(&binary.bytes[binary.offsetOf(list) + 4]), 0x06000018U);
}

TEST(Link, RefusesMoreThanAConsoleHolds) {
    Program program;
    program.add({"huge", Bytes(9 << 20)});
    EXPECT_THROW(static_cast<void>(link(program)), Error);
}

TEST(Walk, FollowsCallsAndBranchesAndFindsTheOutermostList) {
    Program program;
    const Address leaf = program.add({"leaf", CommandList{PipeSync{}, EndList{}}});
    program.add({"data", Bytes(8, 0x77)});
    program.add(
        {"root", CommandList{CallList{leaf}, Half1{leaf}, BranchIfNearer{}, Half1{{0x06000010}}, EndList{}}});
    const Bytes bytes = link(program).bytes;
    EXPECT_THAT(guessEntries(bytes, kAssetSegment, Family::F3dex2), ElementsAre(24));
    EXPECT_THAT(reachableCommands(bytes, kAssetSegment, std::array{24U}),
                ElementsAre(0, 8, 24, 32, 40, 48, 56));
    EXPECT_THAT(reachablePointers(bytes, kAssetSegment, std::array{24U}), ElementsAre(24, 32));
}

TEST(LoadBlock, FailsOnTheKnownWidthsOnly) {
    std::vector<unsigned> failing;
    for (unsigned width = 4; width <= 80; width += 4) {
        const unsigned words = width / 4;
        if (!blockLoadIsExact(words, 512 / words * words)) failing.push_back(width);
    }
    EXPECT_THAT(failing, ElementsAre(44, 52, 56, 60, 68, 80));
}

}  // namespace
}  // namespace n64opt::gbi
