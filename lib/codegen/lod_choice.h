// The two ways to choose a level of detail on the console.
#pragma once

#include "lib/codegen/impostor_lists.h"

namespace n64opt::codegen {

/// Adds `lod_dl`, which picks one of the meshes with the microcode's depth branch.
void writeLodBranches(const Box& bounds, const GameCamera& camera, Compiled& into);

/// Adds `lod_table` and `lod_calls`, in the layout that lib/runtime describes. `into.levels` are the meshes.
void writeRuntimeTables(const Scene& scene, const std::optional<ImpostorLists>& impostor, Compiled& into);

}  // namespace n64opt::codegen
