// A rig and its clips, in the layout of lib/runtime/n64opt_rig_table.h.
#pragma once

#include "lib/base/bytes.h"
#include "lib/scene/mesh.h"

namespace n64opt::f3dex {

/// Posed lists load their matrices from here, as Zelda's skeletons do.
inline constexpr std::uint32_t kPoseSegment = 13;
inline constexpr double kFramesPerSecond = 30;

[[nodiscard]] Bytes rigTable(const Rig& rig, const Grid& grid);

/// Throws if a track has more keys than the table can count.
[[nodiscard]] Bytes clipOfKeys(const Clip& clip);
[[nodiscard]] Bytes clipOfFrames(const Clip& clip, const Rig& rig, const Grid& grid);
[[nodiscard]] std::size_t bytesAsFrames(const Clip& clip, const Rig& rig);

}  // namespace n64opt::f3dex
