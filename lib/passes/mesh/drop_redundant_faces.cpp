#include "lib/passes/mesh/drop_redundant_faces.h"

#include <algorithm>

#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"

namespace n64opt::passes {
namespace {

bool showsNothing(const Face& face, const Material& material) {
    const auto& [a, b, c] = face.corners;
    const bool clear = material.layer != Layer::Opaque && a.color.a + b.color.a + c.color.a == 0;
    return clear || (face.rigid() && glm::cross(glm::dvec3(b.position - a.position),
                                                glm::dvec3(c.position - a.position)) == glm::dvec3(0));
}

}  // namespace

bool dropRedundantFaces(Mesh& mesh) {
    const auto welded = weldInMotion(mesh.faces);
    // Each side of a triangle, as its corners from the least, and the part if that is drawn in several
    // places.
    using Side = std::array<std::uint32_t, 4>;
    const auto sideOf = [&](std::size_t face, bool back) {
        Indices corners = welded.triangles[face];
        if (back) std::swap(corners[1], corners[2]);
        std::ranges::rotate(corners, std::ranges::min_element(corners));
        const std::uint32_t part = mesh.faces[face].part;
        return Side{corners[0], corners[1], corners[2], mesh.parts[part].copies.empty() ? ~0U : part};
    };
    Numbering<Side> covered;
    const auto claim = [&](const Side& side) {
        const std::size_t before = covered.size();
        return covered(side) == before;
    };

    // Fronts claim their sides before backs do: of two double-sided faces back to back, each shows its front.
    const auto opaque = [&](const Face& face) {
        return mesh.materials[face.material].layer == Layer::Opaque;
    };
    std::vector<bool> frontShows(mesh.faces.size());
    for (std::size_t i = 0; i < mesh.faces.size(); ++i)
        frontShows[i] = !opaque(mesh.faces[i]) || claim(sideOf(i, false));

    std::vector<Face> kept;
    bool changed = false;
    for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
        Face face = mesh.faces[i];
        face.twoSided = face.twoSided && (!opaque(face) || claim(sideOf(i, true)));
        changed = changed || face.twoSided != mesh.faces[i].twoSided;
        if ((frontShows[i] || face.twoSided) && !showsNothing(face, mesh.materials[face.material]))
            kept.push_back(face);
    }
    changed = changed || kept.size() < mesh.faces.size();
    mesh.faces = std::move(kept);
    return changed;
}

}  // namespace n64opt::passes
