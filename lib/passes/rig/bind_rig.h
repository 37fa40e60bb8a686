#pragma once

#include "lib/base/diagnostics.h"
#include "lib/scene/scene.h"

namespace n64opt::passes {

inline constexpr std::size_t kMostBones = 1024;

/// Keeps the clips with these names, in any letter case. Throws if the rig has clips and none of them is
/// named.
void keepClips(Rig& rig, std::span<const std::string> names, Diagnostics& diagnostics);

/// How far the skin's vertices are from where all their bones would pull them, over the clips.
struct SkinError {
    double mean = 0;
    double most = 0;
};
[[nodiscard]] SkinError measureSkin(const Rig& source);

/// The bones that are named in `movable`, or that a clip moves and some corner or named bone follows. The
/// others are baked into those, and the mesh's corners are given matrices. Empty if nothing moves.
[[nodiscard]] std::optional<Rig> bindRig(Mesh& mesh, const Rig& source, std::span<const std::string> movable,
                                         Diagnostics& diagnostics);

}  // namespace n64opt::passes
