// The lists that draw one mesh: its layers, its matrices and its culling volumes.
#pragma once

#include <string>

#include "lib/targets/f3dex/lists/compile.h"
#include "lib/targets/f3dex/lists/texture_layout.h"

namespace n64opt::f3dex {

/// Adds `dl`, and `opaque_dl`, `cutout_dl` and `translucent_dl` where the mesh has those layers, each with
/// `prefix` before its name.
[[nodiscard]] CompiledMesh writeMesh(const Mesh& mesh, const std::string& prefix, TextureTable& textures,
                                     Compiled& into);

/// The same lists for a mesh that moves, with `posed_` after the prefix. They load the matrices at
/// `kPoseSegment`. If `writeMesh` has written the mesh, they share its vertices.
[[nodiscard]] CompiledMesh writePosedMesh(const Mesh& mesh, const std::string& prefix, TextureTable& textures,
                                          Compiled& into);

}  // namespace n64opt::f3dex
