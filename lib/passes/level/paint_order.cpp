#include "lib/passes/level/paint_order.h"

#include <bitset>
#include <map>
#include <numbers>
#include <utility>

#include "lib/base/parallel.h"
#include "lib/passes/level/outline.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

using Index = std::uint32_t;
constexpr std::size_t kMostBlocks = 255;
using Members = std::bitset<kMostBlocks>;

// In RDP cycles, for a steradian of the screen and for a texture load.
constexpr float kGainWhereShown = 25600 * 1.5F;
constexpr float kLossWhereHidden = 25600 * 0.4F;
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
            if (mayHide(outlines_[block], outlines_[blocks_[i]], cell_, level_.metre))
                before.set(i) |= earlier_[i];
            if (mayHide(outlines_[blocks_[i]], outlines_[block], cell_, level_.metre)) after.set(i);
        }
        if ((before & after).any()) return;
        for (std::size_t i = 0; i < place; ++i) {
            if (after[i] || (earlier_[i] & after).any()) earlier_[i].set(place) |= before;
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
            for (std::size_t last = ~0UL; std::exchange(last, order.size()) != order.size();) {
                for (std::size_t i = 0; i < size(); ++i) {
                    if (materialOf(i) != material || !isReady(i)) continue;
                    order.push_back(blocks_[i]);
                    waiting.reset(i);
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

}  // namespace

std::vector<std::vector<Index>> paintOrders(const Level& level, const Mesh& mesh, std::span<const Box> boxes,
                                            std::span<const Glimpses> glimpses, std::size_t most) {
    // The runtime numbers them with shorts.
    if (level.blocks.size() > 0xFFFF) return {};
    std::vector<Outline> outlines;
    std::vector<Index> blockOf(mesh.faces.size());
    std::vector<std::pair<Index, Outline>> panes;
    for (Index i = 0; i < level.blocks.size(); ++i) {
        outlines.push_back(outlineOf(mesh, level.blocks[i].faces, level.metre));
        for (const Index& face : level.blocks[i].faces) {
            blockOf[face] = i;
            if (level.blocks[i].kind == BlockKind::Mask)
                panes.emplace_back(i, outlineOf(mesh, {&face, 1}, level.metre));
        }
    }
    const auto materialOf = [&](Index block) { return mesh.faces[level.blocks[block].faces[0]].material; };

    std::vector<std::vector<Index>> orders(boxes.size());
    parallelForChunks(boxes.size(), [&](std::size_t cell) {
        if (boxes[cell].empty()) return;
        const Bits& seen = level.visible.sets[cell];
        std::map<Index, float> shown;
        for (const Index face : glimpses[cell].faces)
            shown[blockOf[face]] += 4 * std::numbers::pi_v<float> / static_cast<float>(glimpses[cell].rays);
        std::vector<std::pair<float, Index>> gains;
        std::map<Index, float> materialGains;
        for (const auto& [block, angle] : shown) {
            const Outline& outline = outlines[block];
            const Material& material = mesh.materials[materialOf(block)];
            const auto masks = [&](const auto& pane) {
                return seen.has(pane.first) && mayHide(pane.second, outline, boxes[cell], level.metre);
            };
            if (!seen.has(block) || !outline.plane || material.layer != Layer::Opaque ||
                material.role != Role::Surface || std::ranges::any_of(panes, masks))
                continue;
            const float hidden = std::max(solidAngleOf(outline, *outline.plane, boxes[cell]) - angle, 0.0F);
            const float gain = kGainWhereShown * angle - kLossWhereHidden * hidden;
            if (gain > 0) materialGains[materialOf(block)] += -gains.emplace_back(-gain, block).first;
        }
        std::ranges::sort(gains);
        Painter painter(level, mesh, outlines, boxes[cell]);
        for (const auto& [gain, block] : gains) {
            if (painter.size() < std::min(most, kMostBlocks) &&
                materialGains[materialOf(block)] > kMaterialCost)
                painter.add(block);
        }
        orders[cell] = painter.inOrder();
    });
    return orders;
}

}  // namespace n64opt::passes
