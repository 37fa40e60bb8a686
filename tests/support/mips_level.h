// The level runtime, compiled for the console's processor and run under qemu.
#pragma once

#include "lib/judge/level_cost.h"
#include "tests/support/levels.h"
#include "tests/support/workspace.h"

namespace n64opt::test {

struct MipsFrame {
    Bytes list;
    double cycles =
        0;  ///< Of each instruction that ran, as the VR4300's manual gives them, with no cache miss.
};

[[nodiscard]] bool canRunMips();
[[nodiscard]] std::vector<MipsFrame> drawOnMips(const LevelViewer& subject, std::span<const Camera> cameras);

/// Links C files with a `run` that may call `print(bytes, count)`, and returns what it prints. With `trace`,
/// qemu leaves each instruction's address in `trace.log`.
[[nodiscard]] std::string runOnMips(const Workspace& workspace, const std::vector<std::string>& sources,
                                    bool trace = false);

/// As a C initializer, exactly.
[[nodiscard]] std::string cameraInC(const Camera& camera);

}  // namespace n64opt::test
