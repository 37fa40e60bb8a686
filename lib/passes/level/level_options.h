#pragma once

#include <cstdint>

#include "lib/base/names.h"

namespace n64opt::passes {

/// How a level's faces are sorted into blocks: as the simulator finds best, or at one of the two extremes.
enum class Blocks : std::uint8_t { Auto, Material, Face };
inline constexpr EnumNames<Blocks, 3> kBlocksNames{{"auto", "material", "face"}};

struct LevelOptions {
    Blocks blocks = Blocks::Auto;
    int consoleBytes = 0;
    /// Short of the 3 ms that the runtime may take, since other views may need more than those tried.
    double mostCpuMilliseconds = 2.85;
    // Passes that will run at the end. Each choice before then is priced as it will be with them.
    bool distantBlocks = false;
    bool paintInOrder = false;
};

}  // namespace n64opt::passes
