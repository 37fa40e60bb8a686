// Space cut into convex pieces by a tree of planes.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "lib/base/bits.h"
#include "lib/scene/bounds.h"

namespace n64opt {

struct CellTree {
    /// Inside a wall, or outside the level.
    static constexpr int kNoCell = -1;

    /// A node's index or, below zero, a leaf.
    using Link = std::int32_t;
    [[nodiscard]] static constexpr Link leafOf(int cell) { return -2 - cell; }
    [[nodiscard]] static constexpr int cellOf(Link leaf) { return -2 - leaf; }

    struct Node {
        Plane plane;
        std::array<Link, 2> children;  ///< In front, then behind.
    };
    std::vector<Node> nodes;
    Link root = leafOf(kNoCell);
    std::size_t cellCount = 0;

    /// One cell that fills a box.
    [[nodiscard]] static CellTree around(const Box& box);

    [[nodiscard]] int cellAt(glm::vec3 point) const;

    /// A box around each cell's part of `bounds`.
    [[nodiscard]] std::vector<Box> boxesWithin(const Box& bounds) const;

    /// Adds the cells that a convex polygon reaches more than `slack` into.
    void addCellsOf(std::span<const glm::vec3> polygon, float slack, Bits& cells) const;

    /// Calls `visit(cell, from, to)` for each stretch of the line from `a`, at 0, to `b`, at 1, in order.
    void walk(glm::vec3 a, glm::vec3 b, const auto& visit) const { walkFrom(root, a, b, 0, 1, visit); }

private:
    void walkFrom(Link link, glm::vec3 a, glm::vec3 b, float from, float to, const auto& visit) const {
        while (link >= 0) {
            const Node& node = nodes[link];
            const float start = node.plane.heightOf(a);
            const float slope = node.plane.heightOf(b) - start;
            const bool startsBehind = start + slope * from < 0;
            const bool endsBehind = start + slope * to < 0;
            if (startsBehind != endsBehind) {
                walkFrom(node.children[startsBehind ? 1 : 0], a, b, from, -start / slope, visit);
                from = -start / slope;
            }
            link = node.children[endsBehind ? 1 : 0];
        }
        visit(cellOf(link), from, to);
    }
};

/// The potentially visible set (PVS) of each cell: what can be seen from it. From no cell, everything can.
struct VisibleSets {
    CellTree tree;
    std::vector<Bits> sets;
};

}  // namespace n64opt
