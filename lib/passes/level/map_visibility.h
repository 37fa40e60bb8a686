#pragma once

#include "lib/scene/level.h"

namespace n64opt::passes {

/// What a map's own visibility says of a mesh's faces.
class MapVisibility {
public:
    /// `clusters` must outlive it.
    MapVisibility(const Mesh& mesh, const VisibleSets& clusters, float metre);

    [[nodiscard]] Bits facesSeenFrom(int cluster) const;
    /// One set for each cluster.
    [[nodiscard]] std::vector<Bits> blocksSeen(std::span<const Block> blocks) const;

private:
    [[nodiscard]] Bits seenAmong(std::span<const Bits> places, int cluster) const;

    const VisibleSets& clusters_;
    std::vector<Bits> places_;  ///< The clusters that each face is in.
};

}  // namespace n64opt::passes
