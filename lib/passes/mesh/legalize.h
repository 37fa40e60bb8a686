#pragma once

#include "lib/passes/texture/fit_textures.h"

namespace n64opt::passes {

/// Makes a mesh something that the code generator can take: textures that fit, coordinates in range, corners
/// on the grid. It changes nothing in one that already is.
void legalize(Mesh& mesh, const TextureOptions& options);

}  // namespace n64opt::passes
