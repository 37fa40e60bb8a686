#include "tests/support/console.h"

#include <cstdlib>

#include <fmt/core.h>

#include "formats/write/asset_files.h"
#include "tests/support/f3dex.h"

namespace n64opt::test {

std::vector<std::string> mipsCompiler(const gbi::Microcode& microcode) {
    std::vector<std::string> command{kMipsCompiler,
                                     "-O2",
                                     "-Wall",
                                     "-march=vr4300",
                                     "-mabi=32",
                                     "-mfp32",
                                     "-mno-abicalls",
                                     "-fno-pic",
                                     "-G0",
                                     "-ffp-contract=off",
                                     "-ffreestanding",
                                     "-nostdlib",
                                     "-static",
                                     "-no-pie",
                                     "-Wl,--build-id=none",
                                     "-I.",
                                     "-I" + (sourceDir() / "tests/console").string()};
    const char* gbi = std::getenv("N64OPT_GBI");
    // F3DEX3 has a gbi.h of its own.
    if (gbi != nullptr && (formats::asText(formats::readFile(gbi)).find("define F3DEX_GBI_3") !=
                           std::string::npos) == microcode.isF3dex3()) {
        command.insert(command.end(), {fmt::format("-DN64OPT_GBI=\"{}\"", gbi),
                                       "-I" + Path(gbi).parent_path().parent_path().string()});
    } else {
        command.emplace_back("-Werror");
    }
    command.emplace_back(microcode.isF3dex3() ? "-DF3DEX_GBI_3" : "-DF3DEX_GBI_2");
    return command;
}

void writeC(const Workspace& workspace, const std::string& name, const pipeline::Asset& asset) {
    for (const auto& [file, contents] : formats::assetFiles({name}, asset)) workspace.write(file, contents);
}

bool hasEmulator() {
    return isInstalled(kMipsCompiler) && isInstalled("mupen64plus") && isInstalled("xvfb-run");
}

Image drawInEmulator(const Workspace& workspace, const std::vector<std::string>& sources,
                     const targets::FrameSetup& setup) {
    const Bytes frame = f3dex::Frame({{}, &gbi::kF3dex2}, setup, 0).bytes();
    std::string words;
    for (std::size_t at = 0; at < frame.size(); at += 4)
        words += fmt::format("0x{:X},", loadBig<std::uint32_t>(&frame[at]));
    workspace.write(
        "frame.c",
        fmt::format(
            "unsigned frame[] __attribute__((aligned(8))) = {{{}}};\nconst unsigned frame_words = {};\n",
            words, frame.size() / 4));

    const Path console = sourceDir() / "tests/console";
    std::vector<std::string> command = mipsCompiler(gbi::kF3dex2);
    command.insert(command.end(), {"-T", console / "cartridge.ld", console / "cartridge.S",
                                   console / "cartridge.c", "frame.c", "-o", "test.elf"});
    command.insert(command.end(), sources.begin(), sources.end());
    workspace.mustRun(command);
    workspace.mustRun(
        {"mips-linux-gnu-objcopy", "-O", "binary", "--pad-to", "0x200000", "test.elf", "test.z64"});
    workspace.mustRun({"sh", console / "emulate", "test.z64"});

    // The dump ends with the pixels, as blue, green, red and a spare byte.
    const Bytes screen = formats::readFile(workspace / "screen.xwd");
    Image image(kScreenWidth, kScreenHeight);
    const std::uint8_t* from = &screen.at(screen.size() - image.pixels.size() * 4);
    for (Rgba& pixel : image.pixels) {
        pixel = {from[2], from[1], from[0], 255};
        from += 4;
    }
    return image;
}

}  // namespace n64opt::test
