// Which vertices to load, and where, so that the RSP transforms few of them twice.
//
// The vertex buffer is not a cache. A load overwrites one contiguous range of slots and leaves the others
// alone, so the vertices that later triangles still need can wait at the two ends while the middle is
// reloaded.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lib/draw/target_traits.h"
#include "lib/scene/indexing.h"

namespace n64opt::draw {

/// Triangles that share their render state, up to `end`. Runs are drawn one after the other.
struct StateRun {
    std::uint32_t end;
    bool ordered;  ///< Its triangles are drawn in the order given.
    bool newLoad;  ///< Its vertices are loaded in another state than the last run's, so no load has both.
};

/// One load, and the triangles that can be drawn after it.
struct Batch {
    std::uint32_t firstSlot = 0;
    std::vector<std::uint32_t> vertices;
    std::vector<std::uint32_t> triangles;
};

struct ScheduleOptions {
    unsigned slots = 32;
    RspPrices prices;
    bool keepVertices = true;  ///< Otherwise each load starts afresh at slot 0.
    /// The matrix that each vertex is loaded under, if they differ. A load that keeps vertices has those of
    /// one matrix, and any other has them in order of their matrices.
    std::span<const std::uint32_t> bones = {};
};

/// Unconnected pieces of a run are begun in the order given, even where it is not `ordered`.
[[nodiscard]] std::vector<Batch> scheduleVertices(std::span<const Indices> triangles, std::size_t vertexCount,
                                                  std::span<const StateRun> runs,
                                                  const ScheduleOptions& options);

}  // namespace n64opt::draw
