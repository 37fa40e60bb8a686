// What the runtime reads to draw a level, in the layout of lib/runtime/n64opt_level_table.h.
#pragma once

#include "lib/scene/level.h"
#include "lib/targets/f3dex/gbi/program.h"

namespace n64opt::f3dex {

/// Lists are given by the index of their first command.
struct BlockLists {
    gbi::U32 material = 0;
    gbi::U32 list = 0;
    gbi::U32 distantList = 0;
};

struct ListPlaces {
    gbi::U32 begin = 0;
    gbi::U32 end = 0;
    std::vector<std::array<gbi::U32, 2>> materials;  ///< With the Z test, and without.
    std::vector<BlockLists> drawings;                ///< Of the blocks, then of the sky's tiles.
};

/// Throws if the level has more lists or materials than the table can name.
[[nodiscard]] Bytes levelTable(const Level& level, const Grid& grid, const ListPlaces& lists,
                               const gbi::Microcode& microcode);

/// For F3DEX3's occlusion plane: four corners of three shorts each, in game units, and the area as a float.
[[nodiscard]] Bytes occlusionPlaneCandidates(std::span<const Occluder> occluders);

}  // namespace n64opt::f3dex
