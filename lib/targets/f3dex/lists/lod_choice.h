// The two ways to choose a level of detail on the console.
#pragma once

#include "lib/targets/f3dex/lists/impostor_lists.h"

namespace n64opt::codegen {

/// How far in front of the camera a box's diagonal spans so many pixels.
[[nodiscard]] double distanceFor(double pixels, const Box& bounds, const GameCamera& camera);

/// Adds `dl`, after a prefix, which picks one of the meshes with the microcode's depth branch.
void writeLodBranches(const std::string& prefix, std::span<const CompiledMesh> meshes, const Box& bounds,
                      const GameCamera& camera, gbi::Program& program);

/// Adds `lod_table` and `lod_calls`, or `posed_table` and `posed_calls`, in the layout that lib/runtime
/// describes.
[[nodiscard]] RuntimeTables writeRuntimeTables(const Scene& scene, std::span<const CompiledMesh> meshes,
                                               const std::optional<ImpostorLists>& impostor, bool posed,
                                               gbi::Program& program);

}  // namespace n64opt::codegen
