#include "lib/passes/level/split_large_faces.h"

#include "lib/passes/mesh/snap_to_grid.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {

bool splitLargeFaces(Mesh& mesh, float side) {
    const std::size_t before = mesh.faces.size();
    const EdgeCutter cutter = [&](const Face& face, const Corner& from, const Corner& to) {
        return areaOf(face) > side * side / 2 && mesh.materials[face.material].role == Role::Surface &&
                       glm::distance(from.position, to.position) >= longestEdge(face)
                   ? std::optional(0.5F)
                   : std::nullopt;
    };
    // Past this, the faces cost more than any clipping.
    while (mesh.faces.size() < before * 3 / 2 + 256 && cutEdges(mesh.faces, cutter)) snapToGrid(mesh);
    return mesh.faces.size() > before;
}

}  // namespace n64opt::passes
