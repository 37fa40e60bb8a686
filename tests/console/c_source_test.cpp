// NAME.c, compiled for the console, must be NAME.bin.
#include "lib/targets/f3dex/files/c_source.h"

#include <gmock/gmock.h>

#include "formats/settings/profiles.h"
#include "sample_data/generator/samples.h"
#include "tests/support/assets.h"
#include "tests/support/console.h"
#include "tests/support/f3dex.h"
#include "tests/support/levels.h"
#include "tests/support/mips_level.h"

namespace n64opt::test {
namespace {

/// Every format, layer and wrap mode, lit and unlit, and a width that LoadBlock gets wrong.
Mesh everyKindOfMaterial() {
    Mesh mesh = emptyMesh();
    for (int i = 0; i < 10; ++i) {
        const auto image = i == 9 ? quadrants(44, 44) : quadrants(16, 16);
        image->format = i == 9 ? TextureFormat::Rgba16 : static_cast<TextureFormat>(i);
        Material& material = mesh.materials.emplace_back(unlit(image));
        material.shading = i % 2 == 0 ? Shading::Lit : Shading::Unlit;
        material.layer = static_cast<Layer>(i % 3);
        material.wraps = i == 9 ? Wraps{Wrap::Clamp, Wrap::Clamp} : Wraps{Wrap::Mirror, Wrap::Repeat};
        material.nearest = i == 4;
        const auto x = static_cast<float>(i);
        setColor(addBox(mesh, {{x, 0, 0}, {x + 0.733F, 1, 1}}, {{0, 0}, {2, 2}}), i == 2 ? kGreen : kWhite);
    }
    return mesh;
}

void expectCompilesToItsBinary(const pipeline::Asset& asset) {
    const Workspace workspace;
    writeC(workspace, "3 little-pigs", asset);
    workspace.write("segment.ld", "SECTIONS { .data 0x04000000 : { *(.data*) } /DISCARD/ : { *(*) } }");
    const Bytes linked = gameBinaryOf({.name = "", .modelSegment = 4, .levelSegment = 4}, asset);
    std::vector<std::string> command = mipsCompiler(*compiledOf(asset).program.microcode);
    command.insert(command.end(),
                   {"-std=gnu89", "-O0", "-fno-toplevel-reorder", "-fno-zero-initialized-in-bss", "-Wl,-e,0",
                    "-T", "segment.ld", "-DGeoLayout=int", "-include", "3 little-pigs.h", "3 little-pigs.c",
                    "-o", "asset.elf"});
    workspace.mustRun(command);
    workspace.mustRun({"mips-linux-gnu-objcopy", "-O", "binary", "asset.elf", "asset.bin"});
    Bytes compiled = formats::readFile(workspace / "asset.bin");
    ASSERT_EQ(roundUp(compiled.size(), 16), roundUp(linked.size(), 16));
    compiled.resize(linked.size());
    EXPECT_EQ(compiled, linked);
}

class CSource : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        if (!isInstalled(kMipsCompiler)) GTEST_SKIP() << "needs " << kMipsCompiler;
    }
};

TEST_P(CSource, CompilesToTheSameBytesAsTheLinkerMakes) {
    pipeline::Settings settings;
    settings.target = GetParam();
    for (const auto& sample : samples::all()) expectCompilesToItsBinary(build(sample.second, settings));
    for (const Antialiasing mode : {Antialiasing::Full, Antialiasing::Reduced, Antialiasing::Off}) {
        settings.preset = pipeline::Preset::Plain;
        settings.antialiasing = mode;
        settings.mipmaps = mode == Antialiasing::Off;
        expectCompilesToItsBinary(build(everyKindOfMaterial(), settings));
    }
}

TEST_P(CSource, SoDoesThatOfEachProfileWithDecalsAndSwappedTextures) {
    for (const formats::Profile& profile : formats::profiles()) {
        pipeline::Settings settings = settingsFor(pipeline::Preset::Plain);
        settings.target = GetParam();
        settings.host = profile.host;
        Mesh mesh = everyKindOfMaterial();
        mesh.materials[5].name = "sticker";
        settings.materials = {{.match = "sticker", .decal = true, .swapped = Swap{0x08000000, 0x09000000}}};
        expectCompilesToItsBinary(build(mesh, settings));
    }
}

TEST_P(CSource, ALevelCompilesToTheSameBytesToo) {
    pipeline::Settings settings;
    settings.target = GetParam();
    expectCompilesToItsBinary(buildCourtyard(settings));
}

TEST(LevelHeader, GivesAGameTheEntitiesAsTheyWereWritten) {
    if (!canRunMips()) GTEST_SKIP() << "needs a MIPS compiler and qemu-mips";
    const Workspace workspace;
    const std::string message = "*/ ?\?/ \\ \n#error é";
    MapBuilder map = smallRoom();
    map.entities += "{ \"classname\" \"target_print\" \"message\" \"" + message + "\" }\n";
    map.addMover("func_door", "textures/stone", {{300, 0, 0}, {316, 512, 128}});
    writeC(
        workspace, "room",
        pipeline::buildAsset(readMap(workspace, map.compile()).source, settingsFor(pipeline::Preset::Plain)));
    workspace.write("run.c", R"(#include "room.h"
void print(const void* bytes, unsigned count);
static const struct { float x, y, z, angle; } spawns[room_SPAWN_COUNT] = {room_SPAWNS};
#define SAY(text) print(text "|", sizeof text);
#define ENTITY(name, x, y, z, angle, list) { const Gfx* dl = list; if (dl == room_mover_1_dl) SAY("moves") }
#define KEY(name, value) SAY(value)
void run(void) {
    if (spawns[0].x == 64 && spawns[0].y == 24 && spawns[0].z == -256) SAY("spawn")
    room_ENTITIES(ENTITY, KEY)
})");

    EXPECT_EQ(
        runOnMips(workspace, {"run.c", "room.c", "-Wno-address"}),
        "spawn|worldspawn|info_player_start|64 256 24|0|target_print|" + message + "|moves|func_door|*1|");
}

INSTANTIATE_TEST_SUITE_P(Microcodes, CSource, testing::Values("f3dex2", "f3dex3"),
                         [](const auto& info) { return info.param; });

TEST(SymbolPrefix, LeavesNothingOfANameThatCouldBeCode) {
    EXPECT_EQ(targets::Packaging{"3 little-pigs"}.symbolPrefix(), "_3_little_pigs_");
    EXPECT_THAT(targets::Packaging{"a*/\n#define \"é"}.symbolPrefix(), testing::MatchesRegex("[a-z_]+"));
}

}  // namespace
}  // namespace n64opt::test
