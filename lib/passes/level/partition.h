// Sorting a level's faces into blocks.
#pragma once

#include "lib/draw/target_traits.h"
#include "lib/scene/level.h"

namespace n64opt::passes {

/// A place where the camera is likely to be, and the faces that would be drawn from it.
struct Observer {
    glm::vec3 eye;
    Bits sees;
};

/// Partitions from fine to coarse, each made by joining blocks of the one before. Blocks are joined for as
/// long as that lowers what the observers can expect to pay: a block has a fixed cost, and brings along faces
/// that are hidden or out of view. Each partition takes the fixed cost to be higher. If the level
/// `paints`, large flat blocks are kept flat.
[[nodiscard]] std::vector<std::vector<Block>> partitionsFor(const Mesh& mesh,
                                                            std::span<const Observer> observers, float metre,
                                                            bool paints, const draw::RspPrices& prices);

/// One block for each of a map's faces, or of a scene's parts and materials, in the file's order.
[[nodiscard]] std::vector<Block> blocksByFace(const Mesh& mesh);

/// One block for each material and lightmap.
[[nodiscard]] std::vector<Block> blocksByMaterial(const Mesh& mesh);

/// Sets of `coarse` blocks from sets of `fine` ones.
[[nodiscard]] std::vector<Bits> coarsen(std::span<const Bits> sets, std::span<const Block> fine,
                                        std::span<const Block> coarse);

}  // namespace n64opt::passes
