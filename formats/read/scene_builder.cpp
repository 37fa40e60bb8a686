#include "formats/read/scene_builder.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "formats/read/model.h"
#include "lib/base/error.h"
#include "lib/scene/geometry.h"

namespace n64opt::formats {
namespace {

/// A cut-out with no texture is either all there or all gone.
void settleUntexturedCutouts(Mesh& mesh) {
    std::erase_if(mesh.faces, [&](const Face& face) {
        const Material& material = mesh.materials[face.material];
        return material.layer == Layer::Cutout &&
               std::ranges::all_of(face.corners,
                                   [&](const Corner& corner) { return corner.color.a < material.cutoff; });
    });
    for (Material& material : mesh.materials) {
        if (material.layer == Layer::Cutout && !material.image && !material.vertexColors)
            material.layer = Layer::Opaque;
    }
}

}  // namespace

void checkTriangleCount(std::size_t triangles) {
    if (triangles > kMostTriangles)
        throw Error(fmt::format("has more than {} triangles, which is the limit", kMostTriangles));
}

void applySkin(Corner& vertex, const glm::dmat4& blended) {
    // Skinning blends matrices, and turns normals by the blend itself.
    vertex.position = blended * glm::dvec4(vertex.position, 1);
    vertex.normal = blended * glm::dvec4(vertex.normal, 0);
}

void SceneBuilder::enterNode(int depth) {
    if (depth > kDeepestNesting)
        throw Error(fmt::format("its nodes nest more than {} deep, or form a loop", kDeepestNesting));
    if (++nodes_ > kMostNodes)
        throw Error(fmt::format("has more than {} nodes, which is the limit", kMostNodes));
}

void SceneBuilder::beginPart(Part part) {
    scene.mesh.parts.push_back(std::move(part));
}

void SceneBuilder::add(const Primitive& primitive) {
    std::vector<Face>& faces = scene.mesh.faces;
    const Part& part = scene.mesh.parts.back();
    const std::size_t first = faces.size();
    checkTriangleCount(first + primitive.triangles.size());
    for (const Indices& triangle : primitive.triangles) {
        Face face{.corners = {},
                  .material = primitive.material,
                  .part = static_cast<std::uint32_t>(scene.mesh.parts.size() - 1),
                  .twoSided = primitive.twoSided};
        for (std::size_t i = 0; i < 3; ++i) {
            if (triangle[i] >= primitive.vertices.size()) {
                throw Error(fmt::format("\"{}\" uses vertex {} and has only {}", part.name, triangle[i],
                                        primitive.vertices.size()));
            }
            face.corners[i] = primitive.vertices[triangle[i]];
        }
        faces.push_back(face);
    }
    transformFaces(std::span(faces).subspan(first), part.placement);
}

Scene SceneBuilder::finish() {
    Mesh& mesh = scene.mesh;
    if (mesh.faces.empty()) throw Error("has no triangles");
    for (Face& face : mesh.faces) {
        const bool textured = mesh.materials[face.material].image != nullptr;
        for (Corner& corner : face.corners) {
            if (!textured) corner.uv = {};
            if (!isFinite(corner.position) || !isFinite(corner.uv) || !isFinite(corner.color)) {
                throw Error(
                    fmt::format("\"{}\" has a vertex whose position, UV or colour is not a finite number",
                                mesh.parts[face.part].name));
            }
            corner.color = glm::clamp(corner.color, 0.0F, 1.0F);
            if (corner.normal == glm::vec3(0)) corner.normal = normalOf(face);
        }
    }
    settleUntexturedCutouts(mesh);
    if (mesh.faces.empty()) throw Error("shows nothing: all its faces are cut out by their alpha");
    return std::move(scene);
}

}  // namespace n64opt::formats
