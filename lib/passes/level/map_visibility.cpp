#include "lib/passes/level/map_visibility.h"

#include "lib/base/parallel.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {

MapVisibility::MapVisibility(const Mesh& mesh, const VisibleSets& clusters, float metre)
    : clusters_(clusters), places_(mesh.faces.size(), Bits(clusters.sets.size())) {
    if (clusters.sets.empty()) return;
    // More than snapping to the grid has moved a face.
    const float slack = metre / 100;
    parallelForChunks(places_.size(), [&](std::size_t i) {
        const Face& face = mesh.faces[i];
        const auto& [a, b, c] = face.corners;
        for (const float side : {1.0F, face.twoSided ? -1.0F : 1.0F}) {
            const glm::vec3 lift = normalOf(face) * (2 * slack * side);
            clusters.tree.addCellsOf(std::array{a.position + lift, b.position + lift, c.position + lift},
                                     slack, places_[i]);
        }
    });
}

Bits MapVisibility::seenAmong(std::span<const Bits> places, int cluster) const {
    Bits seen(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (clusters_.sets.empty() || cluster < 0 || places[i].meets(clusters_.sets[cluster])) seen.add(i);
    }
    return seen;
}

Bits MapVisibility::facesSeenFrom(int cluster) const {
    return seenAmong(places_, cluster);
}

std::vector<Bits> MapVisibility::blocksSeen(std::span<const Block> blocks) const {
    std::vector<Bits> places(blocks.size(), Bits(clusters_.sets.size()));
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        for (const std::uint32_t face : blocks[i].faces) places[i] |= places_[face];
    }
    std::vector<Bits> sets(clusters_.tree.cellCount);
    parallelForChunks(sets.size(), [&](std::size_t i) { sets[i] = seenAmong(places, static_cast<int>(i)); });
    return sets;
}

}  // namespace n64opt::passes
