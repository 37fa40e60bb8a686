#include "lib/passes/level/drop_buried_faces.h"

#include "lib/base/parallel.h"
#include "lib/scene/geometry.h"
#include "lib/scene/random.h"

namespace n64opt::passes {
namespace {

constexpr float kLeastRays = 96;
constexpr float kRaysPerSquareMetre = 64;
constexpr float kMostRays = 2048;
/// A face is in the open once more than three in five of its rays have started there, and this many besides,
/// so that a few lucky first rays settle nothing.
constexpr int kSpareRaysOutside = 6;

bool isBuried(const Face& face, const rays::Tracer& tracer, const CameraSpace& space, float metre) {
    const Mesh& mesh = tracer.mesh();
    const glm::vec3 normal = normalOf(face);
    const auto rays = static_cast<int>(
        std::min(kLeastRays + kRaysPerSquareMetre * areaOf(face) / (metre * metre), kMostRays));
    Random random(5, &face - mesh.faces.data());
    int outside = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const glm::vec3 from = cornerAt(face, random.weightsNearCorners()).position + normal * (metre / 128);
        const glm::vec3 direction = unitOr(normal + random.direction(), normal);
        // Inside one solid, a ray may yet meet the front of another.
        outside += space.startsInSolid(from, direction) ? 0 : 1;
        if (outside > kSpareRaysOutside + ray * 3 / 5) return false;

        // A camera beyond the back of a face sees its front.
        const std::optional<rays::Hit> cover = tracer.nearestOf(from, direction, [&](const rays::Hit& hit) {
            return (!hit.front || hit.face->twoSided) && mesh.parts[hit.face->part].mover == 0 &&
                   mesh.materials[hit.face->material].layer == Layer::Opaque;
        });
        const glm::vec3 to = from + direction * (cover ? cover->distance : tracer.diagonal());
        bool seen = false;
        space.cells().tree.walk(from, to, [&](int cell, float first, float last) {
            seen =
                seen || (cell >= 0 && space.holds(glm::mix(from, to, glm::mix(first, last, random.share()))));
        });
        if (seen) return false;
    }
    return true;
}

}  // namespace

void dropBuriedFaces(Mesh& mesh, const CameraSpace& space, float metre) {
    std::vector<std::uint8_t> buried(mesh.faces.size());
    const rays::Tracer tracer(mesh);
    parallelForChunks(buried.size(), [&](std::size_t i) {
        const Face& face = mesh.faces[i];
        buried[i] = !face.twoSided && mesh.parts[face.part].mover == 0 && isBuried(face, tracer, space, metre)
                        ? 1
                        : 0;
    });
    std::vector<Face> kept;
    for (std::size_t i = 0; i < buried.size(); ++i) {
        if (buried[i] == 0) kept.push_back(mesh.faces[i]);
    }
    if (!kept.empty()) mesh.faces = std::move(kept);
}

}  // namespace n64opt::passes
