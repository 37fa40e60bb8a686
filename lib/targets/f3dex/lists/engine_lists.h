#pragma once

#include "lib/targets/f3dex/lists/compile.h"

namespace n64opt::codegen {

/// Adds `opa_dl` and `xlu_dl`, after a prefix, for a game with a buffer for each. With a camera they pick
/// among the meshes.
void writeBufferLists(const std::string& prefix, std::span<const CompiledMesh> meshes, const Scene& scene,
                      gbi::Program& program);

}  // namespace n64opt::codegen
