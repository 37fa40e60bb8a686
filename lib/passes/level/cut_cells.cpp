#include "lib/passes/level/cut_cells.h"

#include <map>
#include <queue>
#include <utility>

#include <glm/gtx/component_wise.hpp>

#include "lib/scene/geometry.h"
#include "lib/scene/random.h"

namespace n64opt::passes {
namespace {

// In metres.
constexpr float kEyeHeight = 1.56F;
constexpr float kSmallCell = 3.5F;

constexpr float kMostEyes = 40'000;
constexpr std::size_t kMostCuts = 2500;
/// Cells in mid-air stay this many times larger.
constexpr float kAirCells = 3;

/// A face that lies across one axis.
struct Wall {
    Box box;
    int axis;
    float area;
};

std::vector<Wall> wallsOf(const Mesh& mesh, float metre) {
    std::vector<Wall> walls;
    for (const Face& face : mesh.faces) {
        const Box box = boundsOf(face);
        for (int axis = 0; axis < 3; ++axis) {
            if (box.size()[axis] == 0 && areaOf(face) > metre * metre / 2)
                walls.push_back({box, axis, areaOf(face)});
        }
    }
    return walls;
}

class CellCutter {
public:
    CellCutter(const CellTree& tree, const Box& bounds, std::span<const glm::vec3> eyes, float metre)
        : result_{tree, {}, {}}, metre_(metre) {
        // A cell may be many leaves, and each gets cuts of its own.
        for (int node = -1; node < std::ssize(tree.nodes); ++node) {
            for (int side = 0; side < (node < 0 ? 1 : 2); ++side) {
                CellTree::Link& link = linkAt(node, side);
                if (link >= 0 || CellTree::cellOf(link) == CellTree::kNoCell) continue;
                result_.parents.push_back(CellTree::cellOf(link));
                link = CellTree::leafOf(static_cast<int>(leaves_.size()));
                leaves_.push_back({node, side, {}});
            }
        }
        result_.tree.cellCount = leaves_.size();
        result_.boxes = result_.tree.boxesWithin(bounds);
        for (const glm::vec3 eye : eyes) {
            if (const int cell = result_.tree.cellAt(eye); cell >= 0) leaves_[cell].eyes.push_back(eye);
        }
    }

    CutCells run(std::span<const Wall> walls) {
        for (int cell = 0; cell < std::ssize(leaves_); ++cell) enqueue(cell);
        for (std::size_t cuts = 0; cuts < kMostCuts && !queue_.empty(); ++cuts) {
            const int cell = queue_.top().second;
            queue_.pop();
            cut(cell, walls);
        }
        result_.tree.cellCount = leaves_.size();
        return std::move(result_);
    }

private:
    struct Leaf {
        int node;
        int side;
        std::vector<glm::vec3> eyes;
    };

    CellTree::Link& linkAt(int node, int side) {
        return node < 0 ? result_.tree.root : result_.tree.nodes[node].children[side];
    }

    void enqueue(int cell) {
        const glm::vec3 size = result_.boxes[cell].size();
        // A sliver is seldom visited, however long it is.
        const float middle = glm::compAdd(size) - glm::compMax(size) - glm::compMin(size);
        const float urgency =
            std::min(glm::compMax(size), 3 * middle) / (leaves_[cell].eyes.empty() ? kAirCells : 1);
        if (urgency > kSmallCell * metre_) queue_.emplace(urgency, cell);
    }

    /// At the largest wall near the middle, if it closes off much of the cell.
    static float placeOfCut(const Box& box, int axis, std::span<const Wall> walls) {
        std::map<float, float> areas;
        for (const Wall& wall : walls) {
            const float place = wall.box.low[axis];
            if (wall.axis != axis || std::abs(place - box.center()[axis]) > 0.35F * box.size()[axis])
                continue;
            glm::vec3 shared = glm::min(wall.box.high, box.high) - glm::max(wall.box.low, box.low);
            glm::vec3 whole = wall.box.size();
            shared[axis] = whole[axis] = 1;
            if (glm::compMin(shared) > 0) areas[place] += wall.area * glm::compMul(shared / whole);
        }
        const auto largest =
            std::ranges::max_element(areas, {}, [](const auto& entry) { return entry.second; });
        const float section = glm::compMul(box.size()) / box.size()[axis];
        return largest != areas.end() && largest->second > section / 8 ? largest->first : box.center()[axis];
    }

    void cut(int back, std::span<const Wall> walls) {
        const Box box = result_.boxes[back];
        const int axis = std::ranges::max({0, 2, 1}, {}, [&](int i) { return box.size()[i]; });
        Plane plane{{}, placeOfCut(box, axis, walls)};
        plane.normal[axis] = 1;

        const auto front = static_cast<int>(leaves_.size());
        const auto node = static_cast<int>(result_.tree.nodes.size());
        linkAt(leaves_[back].node, leaves_[back].side) = node;
        result_.tree.nodes.push_back({plane, {CellTree::leafOf(front), CellTree::leafOf(back)}});
        result_.parents.push_back(result_.parents[back]);
        result_.boxes.push_back(box);
        result_.boxes[front].low[axis] = result_.boxes[back].high[axis] = plane.distance;
        leaves_.push_back({node, 0, {}});
        for (const glm::vec3 eye : std::exchange(leaves_[back], {node, 1, {}}).eyes)
            leaves_[plane.heightOf(eye) < 0 ? back : front].eyes.push_back(eye);
        enqueue(front);
        enqueue(back);
    }

    CutCells result_;
    float metre_;
    std::vector<Leaf> leaves_;
    std::priority_queue<std::pair<float, int>> queue_;
};

CellTree::Link joinUnder(VisibleSets& visible, CellTree::Link link, double slack) {
    if (link < 0) return link;
    for (CellTree::Link& child : visible.tree.nodes[link].children) child = joinUnder(visible, child, slack);
    const auto [front, back] = visible.tree.nodes[link].children;
    if (front >= 0 || back >= 0 || std::min(CellTree::cellOf(front), CellTree::cellOf(back)) < 0) return link;
    Bits& kept = visible.sets[CellTree::cellOf(front)];
    const Bits& other = visible.sets[CellTree::cellOf(back)];
    Bits both = kept;
    both |= other;
    if (static_cast<double>(both.count()) >
        (1 + slack) * static_cast<double>(std::min(kept.count(), other.count())))
        return link;
    kept = std::move(both);
    return front;
}

}  // namespace

std::vector<glm::vec3> eyesOverFloors(const Mesh& mesh, float metre) {
    const auto floorArea = [&](const Face& face) {
        const Material& material = mesh.materials[face.material];
        const float up = face.twoSided ? std::abs(normalOf(face).y) : normalOf(face).y;
        return up > 0.7F && material.role == Role::Surface ? areaOf(face) : 0;
    };
    double area = 0;
    for (const Face& face : mesh.faces) area += floorArea(face);
    const double density =
        std::clamp(area / (metre * metre), 256.0, double{kMostEyes}) / std::max(area, 1e-30);
    Random random(1);
    std::vector<glm::vec3> eyes;
    double owed = 0;
    for (const Face& face : mesh.faces) {
        for (owed += floorArea(face) * density; static_cast<double>(eyes.size()) < owed;) {
            eyes.push_back(cornerAt(face, random.weights()).position + glm::vec3(0, kEyeHeight * metre, 0));
            std::swap(eyes.back(), eyes[random.below(eyes.size())]);
        }
    }
    return eyes;
}

CutCells cutCells(const CellTree& tree, const Box& bounds, const Mesh& mesh, std::span<const glm::vec3> eyes,
                  float metre) {
    return CellCutter(tree, bounds, eyes, metre).run(wallsOf(mesh, metre));
}

void joinCells(VisibleSets& visible, double slack) {
    visible.tree.root = joinUnder(visible, visible.tree.root, slack);
}

}  // namespace n64opt::passes
