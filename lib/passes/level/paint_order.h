// The Z test is a third of what a pixel costs the RDP. Blocks that are drawn first, each before all that may
// hide it, need no test: they only write Z for the rest. Walls and floors fill most of the screen, and since
// they are flat and one-sided, one such order usually holds for a whole cell.
#pragma once

#include "lib/scene/level.h"

namespace n64opt::passes {

/// The faces that rays in random directions from a cell met.
struct RayHits {
    std::vector<std::uint32_t> faces;
    int rays = 0;
};

/// For each cell, up to `most` blocks in such an order, with few changes of material. They are those that
/// fill most of its view, less any that an order cannot hold or that a sky mask must hide.
[[nodiscard]] std::vector<std::vector<std::uint32_t>> paintOrders(const Level& level,
                                                                  std::span<const Box> boxes,
                                                                  std::span<const RayHits> hits,
                                                                  std::size_t most);

}  // namespace n64opt::passes
