// Compiling for the console's processor, and running the result in an emulator.
#pragma once

#include <string>
#include <vector>

#include "lib/pipeline/asset.h"
#include "lib/targets/f3dex/simulate/frame.h"
#include "tests/support/workspace.h"

namespace n64opt::test {

inline const std::string kMipsCompiler = "mips-linux-gnu-gcc";

/// The start of a command that compiles and links for a bare VR4300. The macros are those of
/// tests/console/ultra64.h or, if `N64OPT_GBI` is the path of an SDK's `PR/gbi.h`, that one's.
[[nodiscard]] std::vector<std::string> mipsCompiler(const gbi::Microcode& microcode);

/// Writes NAME.c and NAME.h.
void writeC(const Workspace& workspace, const std::string& name, const pipeline::Asset& asset);

[[nodiscard]] bool hasEmulator();

/// Builds a ROM from C files, one of which defines `const Gfx* scene(void)`, and returns what mupen64plus
/// shows when that list is drawn in a frame of ours.
[[nodiscard]] Image drawInEmulator(const Workspace& workspace, const std::vector<std::string>& sources,
                                   const targets::FrameSetup& setup);

}  // namespace n64opt::test
