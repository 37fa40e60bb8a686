#include "lib/passes/mesh/legalize.h"

#include "lib/passes/mesh/snap_to_grid.h"
#include "lib/passes/texture/fit_tex_coords.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {

void legalize(Mesh& mesh, const TextureOptions& options) {
    dropUnusedMaterials(mesh);
    fitTextures(mesh, options);
    fitTexCoords(mesh);
    snapToGrid(mesh);
}

}  // namespace n64opt::passes
