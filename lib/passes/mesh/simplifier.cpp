#include "lib/passes/mesh/simplifier.h"

#include <fmt/core.h>
#include <meshoptimizer.h>

namespace n64opt::passes {
namespace {

/// Of the mesh's extent, and far more than the judge would pass.
constexpr float kAnyError = 0.25F;

/// Vertices that differ in this may not merge.
struct Anchor {
    glm::vec3 position;
    glm::vec2 uv;
    std::uint32_t material;
    std::uint32_t bone;
    glm::ivec3 color{};
};

#if MESHOPTIMIZER_VERSION >= 250
std::size_t collapse(SimplifierMesh& mesh, std::size_t triangles, const SimplifierOptions& options) {
    Numbering<glm::vec3> positions;
    Numbering<Anchor> anchors;
    std::vector<int> anchorsAt(mesh.vertices.size());
    for (const SimplifierVertex& v : mesh.vertices) {
        const std::size_t known = anchors.size();
        anchorsAt[positions(v.position)] += anchors({v.position, v.uv, v.material, v.bone}) == known ? 1 : 0;
    }
    std::vector<unsigned char> locks;
    locks.reserve(mesh.vertices.size());
    for (const SimplifierVertex& v : mesh.vertices)
        locks.push_back(anchorsAt[positions(v.position)] > 1 ? meshopt_SimplifyVertex_Protect : 0);

    const float n = options.normalWeight;
    const float c = options.colorWeight;
    std::vector weights{n, n, n, c, c, c, 0.0F, options.uvWeight, options.uvWeight};
    // As bad as moving it that far, for a patch that is a tenth of the mesh across.
    if (mesh.moves) weights.insert(weights.end(), 6, 5.0F);
    const unsigned flags = meshopt_SimplifyPermissive | (options.prune ? meshopt_SimplifyPrune : 0);
    constexpr std::size_t kStride = sizeof(SimplifierVertex);
    unsigned* indices = mesh.triangles.front().data();
    SimplifierVertex& first = mesh.vertices.front();
    if (options.moveVertices) {
        return meshopt_simplifyWithUpdate(indices, 3 * mesh.triangles.size(), &first.position.x,
                                          mesh.vertices.size(), kStride, &first.normal.x, kStride,
                                          weights.data(), weights.size(), locks.data(), 3 * triangles,
                                          kAnyError, flags, nullptr);
    }
    return meshopt_simplifyWithAttributes(indices, indices, 3 * mesh.triangles.size(), &first.position.x,
                                          mesh.vertices.size(), kStride, &first.normal.x, kStride,
                                          weights.data(), weights.size(), locks.data(), 3 * triangles,
                                          kAnyError, flags, nullptr);
}
#else
std::size_t collapse(SimplifierMesh& mesh, std::size_t triangles, const SimplifierOptions& options) {
    // It keeps every seam, so those that may go are welded first. The caller refits normals and colours.
    Numbering<Anchor> anchors;
    std::vector<SimplifierVertex> welded;
    for (Indices& triangle : mesh.triangles) {
        for (std::uint32_t& index : triangle) {
            const SimplifierVertex& v = mesh.vertices[index];
            index = anchors({v.position, v.uv, v.material, v.bone,
                             glm::round(glm::vec3(v.color) * (4 * options.colorWeight))});
            if (index == welded.size()) welded.push_back(v);
        }
    }
    mesh.vertices = std::move(welded);
    unsigned* indices = mesh.triangles.front().data();
    return meshopt_simplify(indices, indices, 3 * mesh.triangles.size(), &mesh.vertices.front().position.x,
                            mesh.vertices.size(), sizeof(SimplifierVertex), 3 * triangles, kAnyError, 0,
                            nullptr);
}
#endif

}  // namespace

std::string simplifierVersion() {
    return fmt::format("meshoptimizer {}.{}", MESHOPTIMIZER_VERSION / 1000,
                       MESHOPTIMIZER_VERSION % 1000 / 10);
}

SimplifierMesh simplify(SimplifierMesh mesh, std::size_t triangles, const SimplifierOptions& options) {
    if (triangles < mesh.triangles.size()) mesh.triangles.resize(collapse(mesh, triangles, options) / 3);
    return mesh;
}

float simplifyInside(std::vector<Indices>& triangles, std::span<const glm::vec3> positions,
                     std::size_t target, float mostError) {
    const float extent = meshopt_simplifyScale(&positions[0].x, positions.size(), sizeof(glm::vec3));
    unsigned* indices = triangles.front().data();
    float error = 0;
    triangles.resize(meshopt_simplify(indices, indices, 3 * triangles.size(), &positions[0].x,
                                      positions.size(), sizeof(glm::vec3), 3 * target, mostError / extent,
                                      meshopt_SimplifyLockBorder, &error) /
                     3);
    return error * extent;
}

}  // namespace n64opt::passes
