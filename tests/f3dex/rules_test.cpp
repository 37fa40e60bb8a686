#include <gmock/gmock.h>

#include "lib/targets/f3dex/gbi/codec.h"
#include "tests/support/assets.h"
#include "tests/support/f3dex.h"
#include "tests/support/lists.h"
#include "tests/support/property.h"

namespace n64opt::test {
namespace {

using namespace gbi;
using rdp::Rule;
using enum CombinerInput;

class Rules : public testing::Test, public ListRig {
protected:
    /// A 16x16 RGBA16 texture in tile 0, ready to draw with.
    [[nodiscard]] CommandList textured(U32 loadedTexels = 256, U32 rowStep = 512) const {
        return {SetTextureImage{ImageFormat::Rgba, TexelSize::Bits16, 1, texels},
                SetTile{.tile = 7},
                LoadBlock{7, {0, 0, loadedTexels - 1, rowStep}},
                SetTile{.rowWords = 4},
                SetTileSize{0, {0, 0, 60, 60}},
                SetCombiner{oneCycle({just(Texel0), just(Shade)})},
                SetTexture{.on = true}};
    }
    void expectLegal(const CommandList& list) const { EXPECT_EQ(describe(run(list).problems), ""); }
    void expectBreaks(Rule rule, const CommandList& list) const {
        const std::vector<rdp::Problem> problems = run(list).problems;
        EXPECT_THAT(problems, testing::Contains(testing::Field(&rdp::Problem::rule, rule)))
            << describe(problems);
    }
};

TEST_F(Rules, AProblemHasItsCommandsAddressAndText) {
    const std::vector<rdp::Problem> problems = run({kTriangle, SetEnvironmentColor{0x01020304}}).problems;
    ASSERT_EQ(problems.size(), 1U);
    EXPECT_EQ(problems[0].command, "gsDPSetEnvColor(1, 2, 3, 4)");
    EXPECT_EQ(problems[0].address, segmented(6, 6 * 16 + 8192 + 64 + 4 * 8));
}

TEST_F(Rules, EachChangeNeedsItsSyncOrALongerOne) {
    const CommandList drawn = textured() + CommandList{kTriangle};
    const LoadBlock load{7, {0, 0, 255, 512}};
    expectBreaks(Rule::MissingSync, drawn + CommandList{load});
    expectBreaks(Rule::MissingSync, drawn + CommandList{LoadSync{}, SetTile{}});
    expectBreaks(Rule::MissingSync, drawn + CommandList{TileSync{}, SetLowModes{0, 2, 0}});
    expectLegal(drawn + CommandList{LoadSync{}, load});
    expectLegal(drawn + CommandList{TileSync{}, load, SetTile{}});
    expectLegal(drawn + CommandList{PipeSync{}, load, SetTile{}, SetLowModes{0, 2, 0}});
    expectLegal(drawn + CommandList{SetPrimitiveColor{}, SetTile{.tile = 3}});
}

TEST_F(Rules, ASyncIsNeededEvenIfThisViewCullsTheTriangle) {
    expectBreaks(Rule::MissingSync, {Triangle{{3, 4, 5}}, SetEnvironmentColor{}});
}

TEST_F(Rules, VertexSlots) {
    expectBreaks(Rule::VertexNotLoaded, {Triangle{{0, 1, 6}}});
    expectBreaks(Rule::VertexNotLoaded, {ModifyVertex{9}});
    expectBreaks(Rule::VertexNotLoaded, {CullList{0, 7}});
    expectBreaks(Rule::VertexRange, {Triangle{{0, 1, 32}}});
    expectBreaks(Rule::VertexRange, {LoadVertices{vertices, 4, 30}});
    const ListRig f3dex3("f3dex3");
    EXPECT_EQ(describe(f3dex3.run({LoadVertices{f3dex3.vertices, 3, 53}, Triangle{{53, 54, 55}}}).problems),
              "");
}

TEST_F(Rules, Addresses) {
    expectBreaks(Rule::Misaligned, {LoadVertices{vertices.plus(4), 1, 0}});
    expectBreaks(Rule::Misaligned, {SetDepthImage{{0x200008}}});
    expectBreaks(Rule::AddressRange, {LoadVertices{{0x06100000}, 1, 0}});
    expectBreaks(Rule::AddressRange, {SetMatrix{{0x09000000}}});
    expectBreaks(Rule::AddressRange, {SetTextureImage{.address = {0x06100000}}, LoadBlock{7, {0, 0, 3, 0}}});
}

TEST_F(Rules, TextureMemory) {
    expectLegal(textured() + CommandList{kTriangle});
    expectBreaks(Rule::TexelNotLoaded, textured(64) + CommandList{kTriangle});
    expectBreaks(Rule::TmemOverflow, textured() + CommandList{SetTile{.tmemWord = 500, .tile = 7},
                                                              LoadBlock{7, {0, 0, 255, 512}}});
    expectBreaks(Rule::TmemOverflow, textured() + CommandList{LoadPalette{7, 15}});
    const CommandList indexed = textured() + CommandList{SetTile{ImageFormat::Indexed, TexelSize::Bits8, 4}};
    expectBreaks(Rule::TileSetup, indexed + CommandList{kTriangle});
    expectBreaks(Rule::TexelNotLoaded, indexed + CommandList{SetHighModes{14, 2, high::kPalette}, kTriangle});
}

TEST_F(Rules, LoadBlockWidths) {
    expectBreaks(Rule::LoadBlockWidth, textured(44 * 46, blockRowStep(11)));
    expectBreaks(Rule::LoadBlockWidth, textured(256, blockRowStep(3)) + CommandList{kTriangle});
    expectLegal(textured(48 * 42, blockRowStep(12)));
}

TEST_F(Rules, CombinerHazards) {
    const auto drawWith = [](Combiner combiner) { return CommandList{SetCombiner{combiner}, kTriangle}; };
    const CombinerCycle shade{just(Shade), just(Shade)};
    const CommandList twoCycles = textured() + CommandList{SetHighModes{20, 2, high::kTwoCycle}};
    expectBreaks(Rule::CombinerHazard, drawWith(oneCycle({just(Combined), just(Shade)})));
    expectBreaks(Rule::CombinerHazard, drawWith(oneCycle({just(Texel0), just(Shade)})));
    expectBreaks(Rule::CombinerHazard, drawWith({CombinerCycle{just(Primitive), just(One)}, shade}));
    expectBreaks(Rule::CombinerHazard, textured() + drawWith(oneCycle({just(Texel1), just(Shade)})));
    expectBreaks(Rule::CombinerHazard, twoCycles + drawWith({shade, {just(Texel1), just(Combined)}}));
    expectBreaks(Rule::CombinerHazard, CommandList{SetGeometryMode{geometry::kShade, 0}, kTriangle});
    expectLegal(twoCycles + drawWith({shade, {product(Combined, Primitive), just(Combined)}}));
}

TEST_F(Rules, Hangs) {
    const FillRectangle fill{{0, 0, 40, 40}};
    const CommandList copy = textured() + CommandList{SetOtherModes{high::kCopy, 0}};
    const CommandList rectangle{TextureRectangle{{0, 0, 40, 40}}, Half1{}, Half2{0x10000400}};
    expectBreaks(Rule::Hang, {SetHighModes{20, 2, high::kFill}, fill});
    expectBreaks(Rule::Hang,
                 {SetOtherModes{high::kFill, 0},
                  SetColorImage{ImageFormat::Intensity, TexelSize::Bits4, 320, {0x100000}}, fill});
    expectBreaks(Rule::Hang, copy + CommandList{SetScissor{{4, 0, 1280, 960}}} + rectangle);
    expectBreaks(
        Rule::Hang,
        copy + CommandList{SetColorImage{ImageFormat::Rgba, TexelSize::Bits32, 320, {0x100000}}} + rectangle);
    expectBreaks(Rule::Hang, {SetTextureImage{.address = {0x06000044}}, LoadBlock{7, {0, 0, 3, 0}}});
    expectBreaks(Rule::Hang, {SetTextureImage{ImageFormat::Intensity, TexelSize::Bits4, 16, texels},
                              LoadTile{7, {0, 0, 60, 60}}});
    expectBreaks(Rule::Hang, {SetTextureImage{.address = texels}, LoadPalette{7, 1, 5}});
    expectBreaks(Rule::Hang, {FullSync{}, kTriangle});
    expectLegal(copy + rectangle);
}

TEST_F(Rules, ATaskMustEndWithAFullSync) {
    const Bytes frame = link({&kF3dex2, {{"frame", CommandList{EndList{}}}}, {}}).bytes;
    EXPECT_THAT(describe(f3dex::simulate(f3dex::taskFor({frame, &gbi::kF3dex2})).problems),
                testing::HasSubstr("without a full sync"));
}

TEST_F(Rules, Stacks) {
    expectLegal(CommandList(16, SetMatrix{identity, SetMatrix::kPush}));
    expectBreaks(Rule::MatrixStackOverflow, CommandList(17, SetMatrix{identity, SetMatrix::kPush}));
    // The frame's call is the first level, and this list's is the second.
    Address list = program.add({"innermost", CommandList{EndList{}}});
    for (int depth = 2; depth < 18; ++depth)
        list = program.add({"nested", CommandList{CallList{list}, EndList{}}});
    expectLegal({CallList{list}});
    expectBreaks(Rule::ListStackOverflow,
                 {CallList{program.add({"deeper", CommandList{CallList{list}, EndList{}}})}});
}

TEST_F(Rules, ListsThatNeverEnd) {
    const Address self{0, static_cast<std::int32_t>(program.symbols.size())};
    expectBreaks(Rule::NeverEnds, {CallList{program.add({"loop", CommandList{CallList{self, true}}})}});
    const Bytes endless(64);
    EXPECT_THAT(describe(f3dex::simulate(f3dex::taskFor({endless, &gbi::kF3dex2})).problems),
                testing::HasSubstr("without an end command"));
}

TEST_F(Rules, NoBytesCrashIt) {
    const CommandList sound =
        textured() + CommandList{kTriangle,
                                 PipeSync{},
                                 SetMatrix{identity},
                                 LoadPalette{7, 15},
                                 LoadTile{7, {0, 0, 60, 60}},
                                 SetOtherModes{high::kTwoCycle, 0},
                                 SetScissor{{0, 0, 1280, 960}},
                                 SetColorImage{ImageFormat::Rgba, TexelSize::Bits16, 320, {0x100000}},
                                 MoveMemory{texels, 16},
                                 MoveWord{MoveWord::LightCount, 0, 24},
                                 SetGeometryMode{0, geometry::kLighting},
                                 LoadVertices{vertices, 6, 0},
                                 ModifyVertex{1, ModifyVertex::ScreenXy, 9},
                                 TwoTriangles{{0, 3, 2}, {0, 1, 2}},
                                 FillRectangle{{0, 0, 400, 400}},
                                 TextureRectangle{{0, 0, 400, 400}},
                                 Half1{},
                                 Half2{},
                                 CullList{0, 2},
                                 EndList{}};
    const Address entry = program.add({"list", CommandList{LoadVertices{vertices, 6, 0}} + sound});
    const Binary binary = link(program);
    checkProperty(600, [&] {
        Bytes bytes = binary.bytes;
        for (int i = anyIn(1, 30); i > 0; --i)
            bytes[anyIn(static_cast<int>(binary.offsetOf(entry)), static_cast<int>(bytes.size()) - 1)] =
                anyIn(0, 255);
        const Microcode* microcode = &kMicrocodes[anyIn(0, kMicrocodes.size() - 1)];
        const f3dex::Frame frame({bytes, microcode}, {{{0, 0, 1000}, {}, 50, 100, 5000}},
                                 binary.offsetOf(entry));
        const rdp::Result result = f3dex::simulate(frame.task(), {.overdraw = true, .breakdown = true});
        RC_ASSERT(result.figures.rsp.computeCycles > 0);
        RC_ASSERT(result.overdraw.size() == result.picture.pixels.size());
    });
}

}  // namespace
}  // namespace n64opt::test
