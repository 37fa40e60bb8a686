#include "lib/passes/texture/image_users.h"

#include <map>

#include "lib/scene/geometry.h"

namespace n64opt::passes {

std::vector<ImageUsers> usersOfImages(Mesh& mesh) {
    std::vector<ImageUsers> all;
    std::map<std::tuple<const SourceImage*, Wraps, bool, Layer, float>, std::size_t> known;
    std::vector<std::optional<std::size_t>> usersOfMaterial(mesh.materials.size());
    for (Face& face : mesh.faces) {
        const Material& material = mesh.materials[face.material];
        if (!material.image) continue;
        std::optional<std::size_t>& index = usersOfMaterial[face.material];
        if (!index) {
            index = known
                        .try_emplace({material.image.get(), material.wraps, material.nearest, material.layer,
                                      material.cutoff},
                                     all.size())
                        .first->second;
            all.resize(known.size());
            all[*index].materials.push_back(face.material);
        }
        all[*index].faces.push_back(&face);
        all[*index].uvBounds.add(uvBoundsOf(face));
    }
    return all;
}

Groups islandsOf(const ImageUsers& users) {
    Numbering<std::pair<glm::vec3, glm::vec2>> places;
    std::vector<Indices> triangles;
    for (const Face* face : users.faces) {
        const auto placeOf = [&](std::size_t i) {
            return places({face->corners[i].position, face->corners[i].uv});
        };
        triangles.push_back({placeOf(0), placeOf(1), placeOf(2)});
    }
    return connectedPieces(triangles, places.size());
}

}  // namespace n64opt::passes
