// The lists that draw one mesh: its layers, its matrices and its culling volumes.
#pragma once

#include <string>

#include "lib/codegen/compile.h"
#include "lib/codegen/texture_layout.h"

namespace n64opt::codegen {

/// Adds `dl`, and `opaque_dl`, `cutout_dl` and `translucent_dl` where the mesh has those layers, each with
/// `prefix` before its name.
[[nodiscard]] CompiledMesh writeMesh(const Mesh& mesh, const std::string& prefix, TextureTable& textures,
                                     Compiled& into);

}  // namespace n64opt::codegen
