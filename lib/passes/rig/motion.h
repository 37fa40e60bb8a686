// Where a rig's clips take a mesh.
#pragma once

#include "lib/scene/mesh.h"

namespace n64opt::passes {

/// The box around each matrix's corners, at rest. Nothing in it moves further than its own corners do.
[[nodiscard]] std::vector<Box> boxesOfMatrices(const Mesh& mesh, const Rig& rig);

/// The farthest that a point of those boxes is apart in two poses.
[[nodiscard]] double gapBetween(std::span<const glm::dmat4> a, std::span<const glm::dmat4> b,
                                std::span<const Box> boxes);

/// Around the rest pose and all the clips, as sampled 120 times a second, with any turn of the bones
/// that no clip moves.
[[nodiscard]] Box boundsInMotion(const Rig& rig, std::span<const Box> boxes);

/// A bone that no clip moves is the game's to turn, so it is seen turned.
[[nodiscard]] Poses samplePoses(const Rig& rig, std::span<const Box> boxes, ClipFormat format);

}  // namespace n64opt::passes
