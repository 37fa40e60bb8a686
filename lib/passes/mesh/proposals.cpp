#include "lib/passes/mesh/proposals.h"

#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

constexpr std::uint32_t kPlainMaterials = 3;

}  // namespace

Proposals::Proposals(const Mesh& mesh, bool foldTextures) : materials_(kPlainMaterials), poses_(mesh.poses) {
    const double diagonal = boundsOf(mesh).diagonal();
    for (const Shading shading : {Shading::Lit, Shading::Unlit, Shading::LitAndColored}) {
        materials_[plainMaterial(shading)].name = "merged";
        materials_[plainMaterial(shading)].shading = shading;
    }
    materials_.insert(materials_.end(), mesh.materials.begin(), mesh.materials.end());
    const Welded<SimplifierVertex> welded = weld(mesh.faces, [&](const Face& face, const Corner& corner) {
        const Material& material = mesh.materials[face.material];
        SimplifierVertex vertex{corner.position + 0.0F,
                                material.lit() ? corner.normal : glm::vec3(0),
                                corner.color,
                                material.image ? corner.uv : glm::vec2(0),
                                {},
                                kPlainMaterials + face.material,
                                face.twoSided ? 1U : 0U,
                                corner.bone};
        for (std::size_t i = 1; poses_ && i < std::min<std::size_t>(poses_->moves.size(), 3); ++i) {
            const glm::dvec4 rest(corner.position, 1);
            vertex.motion[i - 1] = (poses_->moves[i][corner.bone] * rest - rest) / diagonal;
        }
        if (material.layer == Layer::Opaque &&
            (!material.image || (foldTextures && !material.image->swapped))) {
            vertex.color = colorAt(material, corner);
            vertex.uv = {};
            vertex.material = plainMaterial(material.shading);
        }
        return vertex;
    });
    welded_ = {welded.vertices.keys(), welded.triangles, poses_ != nullptr};
}

void Proposals::expectAtMost(std::size_t triangles) {
    constexpr std::size_t kHeadroom = 3;
    constexpr std::size_t kQuickEnough = 1500;
    const std::size_t kept = std::max(kHeadroom * triangles, kQuickEnough);
    if (3 * kept > 2 * welded_.triangles.size()) return;
    SimplifierMesh fewer = simplify(std::move(welded_), kept, {0.25F, 1, 1, false});
    Numbering<SimplifierVertex> used;
    for (Indices& triangle : fewer.triangles) {
        for (std::uint32_t& index : triangle) index = used(fewer.vertices[index]);
    }
    welded_ = {used.keys(), std::move(fewer.triangles), fewer.moves};
}

Mesh Proposals::propose(std::size_t triangles, const SimplifierOptions& options) const {
    const SimplifierMesh simple = simplify(welded_, triangles, options);
    Mesh mesh;
    mesh.materials = materials_;
    mesh.parts.emplace_back();
    mesh.poses = poses_;
    for (const Indices& triangle : simple.triangles) {
        Face& face = mesh.faces.emplace_back();
        face.material = simple.vertices[triangle[0]].material;
        for (std::size_t i = 0; i < 3; ++i) {
            const SimplifierVertex& vertex = simple.vertices[triangle[i]];
            face.corners[i] = {vertex.position, unitOr(vertex.normal, {0, 1, 0}), vertex.uv,
                               glm::clamp(vertex.color, 0.0F, 1.0F), vertex.bone};
            face.twoSided = face.twoSided || vertex.twoSided != 0;
            // Corners from two materials would smear a texture between them.
            if (vertex.material != face.material && materials_[face.material].layer == Layer::Opaque)
                face.material = plainMaterial(materials_[face.material].shading);
        }
        if (materials_[face.material].shading != Shading::Lit) continue;
        for (Corner& corner : face.corners) corner.color = {glm::vec3(face.corners[0].color), corner.color.a};
    }
    return mesh;
}

}  // namespace n64opt::passes
