#include "lib/passes/level/distant_blocks.h"

#include "lib/base/parallel.h"
#include "lib/passes/mesh/simplifier.h"
#include "lib/scene/camera.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

/// Colours and normals are not simplified with care, so faces must be as small as this before any goes.
constexpr float kSmallFacePixels = 6;

constexpr std::size_t kLeastSaving = 4;

void simplifyBlock(Block& block, const Mesh& mesh, float mostError) {
    std::vector<Face> faces;
    float area = 0;
    for (const std::uint32_t face : block.faces) area += areaOf(faces.emplace_back(mesh.faces[face]));
    const float detail = std::sqrt(2 * area / static_cast<float>(faces.size())) / kSmallFacePixels;
    if (faces.size() <= kLeastSaving || !(detail > 0) || detail > mostError) return;

    // Corners that differ only in their normal are welded, and each new face takes the one that suits it.
    const auto welded = weld(faces, [](const Face& face, const Corner& corner) {
        return std::tuple(corner.position, corner.uv, corner.color, face.twoSided ? 1 : 0);
    });
    std::vector<glm::vec3> positions;
    for (const auto& key : welded.vertices.keys()) positions.push_back(std::get<0>(key));
    std::vector<Indices> triangles = welded.triangles;
    const float error =
        simplifyInside(triangles, positions, faces.size() / 4, std::min(detail, mostError / 2));
    if (triangles.empty() || faces.size() - triangles.size() < std::max(kLeastSaving, faces.size() / 5))
        return;

    const Groups around(welded.triangles, positions.size());
    for (const Indices& triangle : triangles) {
        const glm::vec3 normal = glm::cross(positions[triangle[1]] - positions[triangle[0]],
                                            positions[triangle[2]] - positions[triangle[0]]);
        Face& face = block.distant.emplace_back(faces[around[triangle[0]][0]]);
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t donor = std::ranges::max(around[triangle[i]], {}, [&](std::uint32_t one) {
                return glm::dot(normalOf(faces[one]), normal);
            });
            const Indices& own = welded.triangles[donor];
            face.corners[i] = faces[donor].corners[std::ranges::find(own, triangle[i]) - own.begin()];
        }
    }
    block.distantError = std::max(2 * error, detail);
}

}  // namespace

void addDistantFaces(std::span<Block> blocks, const Mesh& mesh) {
    const float mostError = boundsOf(mesh).diagonal() / float{kLevelFocalLength};
    parallelForChunks(blocks.size(), [&](std::size_t i) {
        if (blocks[i].kind == BlockKind::Opaque) simplifyBlock(blocks[i], mesh, mostError);
    });
}

}  // namespace n64opt::passes
