#include <gmock/gmock.h>

#include "lib/base/error.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "tests/support/assets.h"
#include "tests/support/f3dex.h"
#include "tests/support/levels.h"

namespace n64opt::test {
namespace {

using gbi::U32;

/// Where the game has loaded it, far from where a frame puts segment 6.
constexpr U32 kLoadedAt = 0x500008;

Image draw(const pipeline::Asset& asset, ByteView loaded, const gbi::CommandList& commands) {
    const f3dex::Frame frame({{}, compiledOf(asset).program.microcode},
                             {orbitCamera(asset.scene().bounds, 200, kFront)}, commands);
    f3dex::Task task = frame.task();
    task.memory.map(kLoadedAt, loaded);
    const rdp::Result result = f3dex::simulate(task, {});
    EXPECT_EQ(describe(result.problems), "");
    return result.picture;
}

gbi::MoveWord setSegment(U32 segment, U32 address) {
    return {gbi::MoveWord::Segment, 4 * segment, address};
}

TEST(Relocate, ABinaryDrawsWithNoSegmentWhereverItIsMoved) {
    for (const pipeline::Asset& asset :
         {build(square(unlit(quadrants(8, 8)))), buildCourtyard(settingsFor(pipeline::Preset::Plain))}) {
        Bytes binary = gameBinaryOf({.name = "a", .relocatable = true}, asset);
        const auto bytes = static_cast<U32>(binary.size());
        EXPECT_EQ(n64opt_relocate(binary.data(), bytes - 8, kLoadedAt), 0);
        ASSERT_EQ(n64opt_relocate(binary.data(), bytes, kLoadedAt - 64), 1);
        ASSERT_EQ(n64opt_relocate(binary.data(), bytes, kLoadedAt), 1);
        EXPECT_EQ(draw(asset, binary, {gbi::CallList{{kLoadedAt + entryOf(asset)}}}),
                  simulate(asset).picture);
    }
}

TEST(Segments, TheRuntimeSetsTheOneThatABinaryIsLinkedAt) {
    const pipeline::Asset asset =
        build(square(unlit(quadrants(8, 8))), settingsFor(pipeline::Preset::Default));
    const Bytes binary = gameBinaryOf({.name = "a", .modelSegment = 9}, asset);
    const targets::RuntimeOffsets offsets = asset.artifact->layout().runtime.value();
    const N64optAsset loaded{&binary[offsets.table], &binary[offsets.calls], kLoadedAt};
    N64optInstance instance{&loaded, {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}, 0, 1, 0, 0};
    const N64optCamera camera = f3dex::runtimeCamera(orbitCamera(asset.scene().bounds, 200, kFront));
    N64optScratch scratch{};
    Bytes list(64);
    ASSERT_EQ(n64opt_draw(&camera, &instance, 1, &scratch, list.data(), 8).bytes, 24U);
    EXPECT_EQ(loadBig<std::uint64_t>(list.data()), 0xDB06002400000000 + kLoadedAt);
    EXPECT_EQ(draw(asset, binary, {setSegment(9, kLoadedAt), gbi::CallList{{loadBig<U32>(&list[12])}}}),
              simulate(asset).picture);
}

TEST(Segments, AGameSwapsATextureBetweenTwoDrawings) {
    for (const char* microcode : {"f3dex2", "f3dex3"}) {
        pipeline::Settings settings = settingsFor(pipeline::Preset::Exact);
        settings.target = microcode;
        settings.materials = {{.match = "*", .swapped = Swap{0x08000000}}};
        const pipeline::Asset asset = build(square(unlit(quadrants(8, 8))), settings);
        EXPECT_THROW(static_cast<void>(gameBinaryOf({.name = "a", .modelSegment = 8}, asset)), Error);
        Bytes loaded = gameBinaryOf({"a"}, asset);
        const U32 red = kLoadedAt + static_cast<U32>(loaded.size());
        for (int i = 0; i < 128; ++i) appendBig<std::uint16_t>(loaded, i < 64 ? 0xF801 : 0x07C1);
        const gbi::CallList call{{segmented(6, entryOf(asset))}};
        // The first is drawn in a corner of the screen.
        const Image picture =
            draw(asset, loaded,
                 {setSegment(6, kLoadedAt), setSegment(8, red), gbi::SetScissor{{0, 0, 4, 4}}, call,
                  gbi::SetScissor{{0, 0, 1280, 960}}, setSegment(8, red + 128), call});
        EXPECT_LT(colorDistance(colorOnSquare(picture, {0.2, 0.3}), {0, 255, 0, 255}), 10) << microcode;
    }
}

}  // namespace
}  // namespace n64opt::test
