// NAME.c, compiled for the console, must be NAME.bin.
#include "formats/write/c_source.h"

#include <gmock/gmock.h>

#include "sample_data/generator/samples.h"
#include "tests/support/assets.h"
#include "tests/support/console.h"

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
    workspace.write("segment.ld", "SECTIONS { .data 0x06000000 : { *(.data*) } /DISCARD/ : { *(*) } }");
    std::vector<std::string> command = mipsCompiler(*asset.compiled.program.microcode);
    command.insert(command.end(),
                   {"-std=gnu89", "-O0", "-fno-toplevel-reorder", "-fno-zero-initialized-in-bss", "-Wl,-e,0",
                    "-T", "segment.ld", "-include", "3 little-pigs.h", "3 little-pigs.c", "-o", "asset.elf"});
    workspace.mustRun(command);
    workspace.mustRun({"mips-linux-gnu-objcopy", "-O", "binary", "asset.elf", "asset.bin"});
    Bytes compiled = formats::readFile(workspace / "asset.bin");
    ASSERT_EQ(roundUp(compiled.size(), 16), roundUp(asset.binary.bytes.size(), 16));
    compiled.resize(asset.binary.bytes.size());
    EXPECT_EQ(compiled, asset.binary.bytes);
}

class CSource : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        if (!isInstalled(kMipsCompiler)) GTEST_SKIP() << "needs " << kMipsCompiler;
    }
};

TEST_P(CSource, CompilesToTheSameBytesAsTheLinkerMakes) {
    pipeline::Settings settings;
    settings.microcode = gbi::findMicrocode(GetParam());
    for (const auto& sample : samples::all()) expectCompilesToItsBinary(build(sample.second, settings));
    for (const Antialiasing mode : {Antialiasing::Full, Antialiasing::Reduced, Antialiasing::Off}) {
        settings.preset = pipeline::Preset::Plain;
        settings.antialiasing = mode;
        settings.mipmaps = mode == Antialiasing::Off;
        expectCompilesToItsBinary(build(everyKindOfMaterial(), settings));
    }
}

INSTANTIATE_TEST_SUITE_P(Microcodes, CSource, testing::Values("f3dex2", "f3dex3"),
                         [](const auto& info) { return info.param; });

TEST(SymbolPrefix, LeavesNothingOfANameThatCouldBeCode) {
    EXPECT_EQ(formats::symbolPrefix("3 little-pigs"), "_3_little_pigs_");
    EXPECT_THAT(formats::symbolPrefix("a*/\n#define \"é"), testing::MatchesRegex("[a-z_]+"));
}

}  // namespace
}  // namespace n64opt::test
