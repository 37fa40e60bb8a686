// The two ways to choose a LOD on the console.
#pragma once

#include "lib/targets/f3dex/lists/impostor_lists.h"

namespace n64opt::f3dex {

/// Adds `dl`, after a prefix, which picks one of the meshes with the microcode's depth branch.
void writeLodBranches(const std::string& prefix, std::span<const CompiledMesh> meshes, const Box& bounds,
                      const GameCamera& camera, gbi::Program& program);

/// Adds `lod_table` and `lod_calls`, or `posed_table` and `posed_calls`, in the layout of
/// lib/runtime/n64opt_lod_table.h.
[[nodiscard]] RuntimeTables writeRuntimeTables(const Model& model, std::span<const CompiledMesh> meshes,
                                               const std::optional<ImpostorLists>& impostor, bool posed,
                                               gbi::Program& program);

}  // namespace n64opt::f3dex
