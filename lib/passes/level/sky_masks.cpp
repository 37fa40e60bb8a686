#include "lib/passes/level/sky_masks.h"

#include <algorithm>

#include "lib/base/parallel.h"
#include "lib/passes/level/outline.h"

namespace n64opt::passes {
namespace {

/// A face of a window, and the blocks that it may have to hide from somewhere.
struct Pane {
    Outline outline;
    std::vector<std::uint32_t> behind;
};

std::vector<Pane> panesOf(const Block& window, const Level& level, const Mesh& mesh,
                          std::span<const Outline> outlines) {
    std::vector<Pane> panes;
    for (const std::uint32_t& face : window.faces) {
        Pane& pane = panes.emplace_back(Pane{outlineOf(mesh, {&face, 1}, level.metre), {}});
        for (std::uint32_t i = 0; i < level.blocks.size(); ++i) {
            if (level.blocks[i].kind != BlockKind::Window &&
                mayHide(pane.outline, outlines[i], pane.outline.box, level.metre))
                pane.behind.push_back(i);
        }
    }
    return panes;
}

}  // namespace

void addSkyMasks(Level& level, std::span<const Box> boxes) {
    const Mesh& mesh = level.mesh;
    std::vector<Block>& blocks = level.blocks;
    const auto windows =
        static_cast<std::size_t>(std::ranges::count(blocks, BlockKind::Window, &Block::kind));
    std::vector<Outline> outlines;
    outlines.reserve(blocks.size());
    for (const Block& block : blocks) outlines.push_back(outlineOf(mesh, block.faces, level.metre));
    std::vector<std::vector<Pane>> panes(windows);
    parallelFor(windows, [&](std::size_t i) { panes[i] = panesOf(blocks[i], level, mesh, outlines); });
    std::vector<Block> masks;
    std::vector<std::size_t> maskOf(windows);
    for (std::size_t i = 0; i < windows; ++i) {
        maskOf[i] = windows + masks.size();
        if (std::ranges::any_of(panes[i], [](const Pane& pane) { return !pane.behind.empty(); }))
            masks.emplace_back(blocks[i]).kind = BlockKind::Mask;
    }

    parallelForChunks(boxes.size(), [&](std::size_t cell) {
        const Bits& seen = level.visible.sets[cell];
        const auto leaks = [&](const Pane& pane) {
            return std::ranges::any_of(pane.behind, [&](std::uint32_t block) {
                return seen.has(block) && mayHide(pane.outline, outlines[block], boxes[cell], level.metre);
            });
        };
        Bits set(blocks.size() + masks.size());
        seen.forEach([&](std::uint32_t block) {
            set.add(block < windows ? block : block + masks.size());
            if (block < windows && !boxes[cell].empty() && std::ranges::any_of(panes[block], leaks))
                set.add(maskOf[block]);
        });
        level.visible.sets[cell] = std::move(set);
    });
    blocks.insert(blocks.begin() + static_cast<std::ptrdiff_t>(windows), masks.begin(), masks.end());
}

}  // namespace n64opt::passes
