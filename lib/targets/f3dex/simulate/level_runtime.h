// Running the console's runtime for levels in the tool.
#pragma once

#include "lib/targets/f3dex/simulate/frame.h"
#include "lib/targets/f3dex/simulate/model_runtime.h"

namespace n64opt::f3dex {

/// The processor's clocks for one frame.
struct CpuCycles {
    double executing = 0;
    double waiting = 0;  ///< If each line of the tables and of the code comes from memory once.
};

struct LevelDrawing {
    Bytes list;  ///< For `Frame::kDataSegment`.
    N64optLevelResult result{};
    CpuCycles cpu;
    targets::RuntimeWork work;
};

[[nodiscard]] LevelDrawing drawLevel(ByteView binary, RuntimeOffsets tables, const targets::LevelView& view);

[[nodiscard]] Frame frameOf(AssetBytes asset, const LevelDrawing& drawing, const targets::LevelView& view);

}  // namespace n64opt::f3dex
