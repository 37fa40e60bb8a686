// Each cell's potentially visible set (PVS), found with rays. Random rays find what is large. Each find then
// guides rays from the cells around it, which follow a line of sight through a doorway or a slit for as far
// as it goes (after Bittner, Mattausch, Wonka, Havran and Wimmer, "Adaptive global visibility sampling",
// 2009).
#pragma once

#include <functional>

#include "lib/passes/level/camera_space.h"
#include "lib/passes/level/paint_order.h"

namespace n64opt::passes {

/// A level's faces, as things that are seen and that hide. Movers are neither.
class PvsSampler {
public:
    explicit PvsSampler(const Mesh& mesh);

    /// Those of `candidates` that a few rays from these eyes reach. It misses some.
    [[nodiscard]] Bits glance(std::span<const glm::vec3> eyes, const Bits& candidates) const;

    struct Result {
        std::vector<Bits> sets;
        std::vector<RayHits> hits;
    };
    /// A set of blocks for each cell. `mapSets` has one for each cell's parent: a cell that is not `wanted`,
    /// or that no camera reaches, keeps that. `done` is told how far the work has come, from 0 to 1.
    [[nodiscard]] Result survey(const CameraSpace& space, const std::vector<bool>& wanted,
                                std::span<const Block> blocks, std::span<const Bits> mapSets, float metre,
                                const std::function<void(double)>& done) const;

private:
    Mesh mesh_;
    rays::Tracer tracer_;
};

}  // namespace n64opt::passes
