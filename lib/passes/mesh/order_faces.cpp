#include "lib/passes/mesh/order_faces.h"

#include <algorithm>

#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"

namespace n64opt::passes {
namespace {

bool orderPieces(Mesh& mesh, bool translucent) {
    std::vector<Face> faces;
    std::vector<Face> others;
    std::ranges::partition_copy(
        mesh.faces, std::back_inserter(faces), std::back_inserter(others), [&](const Face& face) {
            return (mesh.materials[face.material].layer == Layer::Translucent) == translucent;
        });
    const Welded<glm::vec3> welded = weldPositions(faces);
    const Groups pieces = connectedPieces(welded.triangles, welded.vertices.size());
    const glm::vec3 center = boundsOf(mesh).center();

    std::vector<std::pair<float, std::size_t>> order;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        // Only faces that look outwards count, or a closed piece would have none to speak of wherever it was.
        float outwards = 0;
        float area = 1e-20F;
        for (const std::uint32_t index : pieces[i]) {
            const Face& face = faces[index];
            const float along = glm::dot(face.corners[0].position - center, areaVector(face));
            outwards += translucent && !face.twoSided ? along
                        : face.twoSided               ? std::abs(along)
                                                      : std::max(along, 0.0F);
            area += along > 0 || translucent || face.twoSided ? 2 * areaOf(face) : 0;
        }
        order.emplace_back(translucent ? outwards / area : -outwards / area, i);
    }
    if (std::ranges::is_sorted(order)) return false;
    std::ranges::sort(order);
    auto next = mesh.faces.begin();
    for (const auto& entry : order) {
        for (const std::uint32_t index : pieces[entry.second]) *next++ = faces[index];
    }
    std::ranges::copy(others, next);
    return true;
}

}  // namespace

bool orderOpaqueFaces(Mesh& mesh) {
    return orderPieces(mesh, false);
}

bool orderTranslucentFaces(Mesh& mesh) {
    return orderPieces(mesh, true);
}

}  // namespace n64opt::passes
