// Where a level's cells lie.
#pragma once

#include "lib/scene/level.h"

namespace n64opt::passes {

/// Where the eye of someone standing on the mesh would be, evenly by area and in no order.
[[nodiscard]] std::vector<glm::vec3> eyesOverFloors(const Mesh& mesh, float metre);

struct CutCells {
    CellTree tree;
    std::vector<Box> boxes;
    std::vector<int> parents;  ///< The cell that each was cut from.
};

/// Halves the largest cells of a tree until they are small or many. Those that hold one of `eyes` get smaller
/// than those in mid-air. Cuts follow the mesh's walls where they can.
[[nodiscard]] CutCells cutCells(const CellTree& tree, const Box& bounds, const Mesh& mesh,
                                std::span<const glm::vec3> eyes, float metre);

/// Joins neighbouring cells wherever that adds no more than this share to what either sees. One of the two is
/// left with no leaf.
void joinCells(VisibleSets& visible, double slack);

}  // namespace n64opt::passes
