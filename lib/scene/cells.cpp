#include "lib/scene/cells.h"

#include <algorithm>

#include "lib/scene/geometry.h"

namespace n64opt {
namespace {

void addBoxes(const CellTree& tree, CellTree::Link link, const Box& box, std::vector<Box>& boxes) {
    if (link >= 0) {
        const CellTree::Node& node = tree.nodes[link];
        addBoxes(tree, node.children[0], inFrontOf(box, node.plane), boxes);
        addBoxes(tree, node.children[1], inFrontOf(box, node.plane.flipped()), boxes);
    } else if (CellTree::cellOf(link) != CellTree::kNoCell) {
        boxes[CellTree::cellOf(link)].add(box);
    }
}

void addCells(const CellTree& tree, CellTree::Link link, std::span<const glm::vec3> polygon, float slack,
              Bits& cells) {
    while (link >= 0) {
        const CellTree::Node& node = tree.nodes[link];
        float lowest = node.plane.heightOf(polygon[0]);
        float highest = lowest;
        for (const glm::vec3 point : polygon) {
            lowest = std::min(lowest, node.plane.heightOf(point));
            highest = std::max(highest, node.plane.heightOf(point));
        }
        if (lowest < -slack && highest > slack) {
            addCells(tree, node.children[0], clipPolygon(polygon, node.plane), slack, cells);
            return addCells(tree, node.children[1], clipPolygon(polygon, node.plane.flipped()), slack, cells);
        }
        if (lowest >= -slack && highest <= slack) addCells(tree, node.children[0], polygon, slack, cells);
        link = node.children[highest > slack ? 0 : 1];
    }
    if (CellTree::cellOf(link) != CellTree::kNoCell) cells.add(CellTree::cellOf(link));
}

}  // namespace

CellTree CellTree::around(const Box& box) {
    CellTree tree{{}, 0, 1};
    for (int side = 0; side < 6; ++side) {
        glm::vec3 inward(0);
        inward[side / 2] = side % 2 == 0 ? 1 : -1;
        tree.nodes.push_back({{inward, glm::dot(inward, side % 2 == 0 ? box.low : box.high)},
                              {side < 5 ? side + 1 : leafOf(0), leafOf(kNoCell)}});
    }
    return tree;
}

int CellTree::cellAt(glm::vec3 point) const {
    Link link = root;
    while (link >= 0) link = nodes[link].children[nodes[link].plane.heightOf(point) < 0 ? 1 : 0];
    return cellOf(link);
}

std::vector<Box> CellTree::boxesWithin(const Box& bounds) const {
    std::vector<Box> boxes(cellCount);
    addBoxes(*this, root, bounds, boxes);
    return boxes;
}

void CellTree::addCellsOf(std::span<const glm::vec3> polygon, float slack, Bits& cells) const {
    addCells(*this, root, polygon, slack, cells);
}

}  // namespace n64opt
