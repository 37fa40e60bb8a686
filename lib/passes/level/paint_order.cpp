#include "lib/passes/level/paint_order.h"

#include <bitset>
#include <map>
#include <numbers>
#include <utility>

#include "lib/base/parallel.h"
#include "lib/passes/level/outline.h"
#include "lib/scene/camera.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

using Index = std::uint32_t;
constexpr std::size_t kMostBlocks = 255;
using Members = std::bitset<kMostBlocks>;

constexpr float kPixelsPerSteradian = kLevelFocalLength * kLevelFocalLength;
// In RDP cycles, for a steradian and for a texture load. A pixel that shows is spared reading Z, and one that
// is hidden is written where the test would have stopped it.
constexpr float kGainWhereShown = kPixelsPerSteradian * 1.5F;
constexpr float kLossWhereHidden = kPixelsPerSteradian * 0.4F;
constexpr float kMaterialCost = 1200;

class Painter {
public:
    Painter(const Level& level, const Mesh& mesh, std::span<const Outline> outlines, const Box& cell)
        : level_(level), mesh_(mesh), outlines_(outlines), cell_(cell.grown(level.metre / 8)) {}

    /// Leaves the block out if it must come both before and after one that is in.
    void add(Index block) {
        const std::size_t place = blocks_.size();
        Members before;
        Members after;
        for (std::size_t i = 0; i < place; ++i) {
            if (mayHide(outlines_[block], outlines_[blocks_[i]], cell_, level_.metre)) {
                before.set(i);
                before |= earlier_[i];
            }
            if (mayHide(outlines_[blocks_[i]], outlines_[block], cell_, level_.metre)) after.set(i);
        }
        if ((before & after).any()) return;
        for (std::size_t i = 0; i < place; ++i) {
            if (after[i] || (earlier_[i] & after).any()) {
                earlier_[i].set(place);
                earlier_[i] |= before;
            }
        }
        blocks_.push_back(block);
        earlier_.push_back(before);
    }
    [[nodiscard]] std::size_t size() const { return blocks_.size(); }

    /// Keeps to one material for as long as it can, then takes the one with the largest share ready.
    [[nodiscard]] std::vector<Index> inOrder() const {
        std::vector<Index> order;
        Members waiting;
        for (std::size_t i = 0; i < size(); ++i) waiting.set(i);
        const auto isReady = [&](std::size_t i) { return waiting[i] && (earlier_[i] & waiting).none(); };
        while (waiting.any()) {
            std::map<Index, glm::vec2> readyOfAll;
            for (std::size_t i = 0; i < size(); ++i) {
                if (waiting[i]) readyOfAll[materialOf(i)] += glm::vec2(isReady(i) ? 1 : 0, 1);
            }
            const Index material = std::ranges::max_element(readyOfAll, {}, [](const auto& entry) {
                                       return entry.second.x / entry.second.y;
                                   })->first;
            // Taking one may make an earlier one ready.
            for (bool tookAny = true; tookAny;) {
                tookAny = false;
                for (std::size_t i = 0; i < size(); ++i) {
                    if (materialOf(i) != material || !isReady(i)) continue;
                    order.push_back(blocks_[i]);
                    waiting.reset(i);
                    tookAny = true;
                }
            }
        }
        return order;
    }

private:
    [[nodiscard]] Index materialOf(std::size_t place) const {
        return mesh_.faces[level_.blocks[blocks_[place]].faces[0]].material;
    }

    const Level& level_;
    const Mesh& mesh_;
    std::span<const Outline> outlines_;
    Box cell_;
    std::vector<Index> blocks_;
    std::vector<Members> earlier_;  ///< All that must come before each, directly or not.
};

/// Roughly, and whether or not it is hidden.
float solidAngleOf(const Outline& outline, const Plane& plane, const Box& cell) {
    const glm::vec3 offset = outline.box.center() - cell.center();
    const float distance2 =
        glm::dot(offset, offset) + outline.area / 4 + glm::dot(cell.size(), cell.size()) / 8;
    return outline.area * std::max(plane.heightOf(cell.center()), 0.0F) / (distance2 * std::sqrt(distance2));
}

/// What the orders of all cells are made from.
class Planner {
public:
    explicit Planner(const Level& level) : level_(level), blockOf_(level.mesh.faces.size()) {
        for (Index i = 0; i < level.blocks.size(); ++i) {
            const Block& block = level.blocks[i];
            outlines_.push_back(outlineOf(level.mesh, block.faces, level.metre));
            for (const Index& face : block.faces) {
                blockOf_[face] = i;
                if (block.kind == BlockKind::Mask)
                    panes_.push_back({i, outlineOf(level.mesh, {&face, 1}, level.metre)});
            }
        }
    }

    [[nodiscard]] std::vector<Index> orderFor(const Bits& seen, const Box& cell, const RayHits& hits,
                                              std::size_t most) const {
        const std::vector<Gain> gains = gainsIn(seen, cell, hits);
        // A painted block's material is loaded once more, which its blocks together must earn.
        std::map<Index, float> materialGains;
        for (const Gain& gain : gains) materialGains[materialOf(gain.block)] += gain.cycles;

        std::vector<Gain> largestFirst = gains;
        std::ranges::stable_sort(largestFirst, std::greater{}, &Gain::cycles);
        Painter painter(level_, level_.mesh, outlines_, cell);
        for (const Gain& gain : largestFirst) {
            if (painter.size() < std::min(most, kMostBlocks) &&
                materialGains[materialOf(gain.block)] > kMaterialCost)
                painter.add(gain.block);
        }
        return painter.inOrder();
    }

private:
    /// A face of a sky mask.
    struct Pane {
        Index mask;
        Outline outline;
    };
    struct Gain {
        Index block;
        float cycles;
    };

    [[nodiscard]] Index materialOf(Index block) const {
        return level_.mesh.faces[level_.blocks[block].faces[0]].material;
    }

    /// It must be flat, opaque and behind no mask.
    [[nodiscard]] bool canPaint(Index block, const Bits& seen, const Box& cell) const {
        const Material& material = level_.mesh.materials[materialOf(block)];
        const auto masks = [&](const Pane& pane) {
            return seen.has(pane.mask) && mayHide(pane.outline, outlines_[block], cell, level_.metre);
        };
        return seen.has(block) && outlines_[block].plane && material.layer == Layer::Opaque &&
               material.role == Role::Surface && std::ranges::none_of(panes_, masks);
    }

    /// The blocks that painting would make cheaper, in their own order.
    [[nodiscard]] std::vector<Gain> gainsIn(const Bits& seen, const Box& cell, const RayHits& hits) const {
        // Each ray stands for its share of the sphere.
        std::map<Index, float> shown;
        for (const Index face : hits.faces)
            shown[blockOf_[face]] += 4 * std::numbers::pi_v<float> / static_cast<float>(hits.rays);
        std::vector<Gain> gains;
        for (const auto& [block, angle] : shown) {
            if (!canPaint(block, seen, cell)) continue;
            const Outline& outline = outlines_[block];
            const float hidden = std::max(solidAngleOf(outline, *outline.plane, cell) - angle, 0.0F);
            const float gain = kGainWhereShown * angle - kLossWhereHidden * hidden;
            if (gain > 0) gains.push_back({block, gain});
        }
        return gains;
    }

    const Level& level_;
    std::vector<Outline> outlines_;
    std::vector<Index> blockOf_;
    std::vector<Pane> panes_;
};

}  // namespace

std::vector<std::vector<Index>> paintOrders(const Level& level, std::span<const Box> boxes,
                                            std::span<const RayHits> hits, std::size_t most) {
    // The runtime numbers them with shorts.
    if (level.blocks.size() > 0xFFFF) return {};
    const Planner planner(level);
    std::vector<std::vector<Index>> orders(boxes.size());
    parallelForChunks(boxes.size(), [&](std::size_t cell) {
        if (!boxes[cell].empty())
            orders[cell] = planner.orderFor(level.visible.sets[cell], boxes[cell], hits[cell], most);
    });
    return orders;
}

}  // namespace n64opt::passes
