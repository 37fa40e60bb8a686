#include "lib/rays/visibility.h"

#include <algorithm>

#include "lib/scene/geometry.h"
#include "lib/scene/sampling.h"

namespace n64opt::rays {
namespace {

/// A face gets this many rays, and more for each pixel that it covers when the mesh fills the screen.
constexpr unsigned kLeastRays = 96;
constexpr unsigned kMostRays = 2048;
constexpr float kRaysPerPixel = 4;
constexpr float kPixelsAcross = 240;

/// A space holds a camera if this much is clear around some point of it: in metres or, if that is less, as a
/// share of the mesh's diagonal.
constexpr float kCameraMetres = 0.35F;
constexpr float kCameraShare = 0.08F;
constexpr float kPersonMetres = 1;
constexpr unsigned kProbeRays = 64;
constexpr int kMostProbes = 12;
constexpr unsigned kRoomSearches = 512;

}  // namespace

Visibility::Visibility(const Mesh& mesh, float unitsPerMetre)
    : tracer_(mesh),
      cameraRadius_(std::min(kCameraMetres * unitsPerMetre, kCameraShare * tracer_.diagonal())),
      personRadius_(kPersonMetres * unitsPerMetre),
      raysPerArea_(kRaysPerPixel * kPixelsAcross * kPixelsAcross /
                   (tracer_.diagonal() * tracer_.diagonal())) {
    // Large faces are the likeliest walls of a room.
    std::vector<float> areas;
    areas.reserve(mesh.faces.size());
    float total = 0;
    for (const Face& face : mesh.faces) areas.push_back(total += areaOf(face));
    for (unsigned i = 0; i < kRoomSearches; ++i) {
        const Face& face =
            mesh.faces[std::lower_bound(areas.begin(), areas.end() - 1,
                                        total * (static_cast<float>(i) + 0.5F) / kRoomSearches) -
                       areas.begin()];
        const glm::vec3 normal = face.twoSided && i % 2 == 1 ? -normalOf(face) : normalOf(face);
        const Sight sight = look(face, normal, spreadPoint(i), directionAround(normal, i));
        if (sight.space && holdsCamera(*sight.space)) cameras_.push_back(*sight.space);
    }
}

/// The ray runs towards the camera, so a face whose front it meets is culled and hides nothing.
bool Visibility::blocks(const Hit& hit) const {
    return tracer_.mesh().materials[hit.face->material].layer == Layer::Opaque &&
           (!hit.front || hit.face->twoSided);
}

/// In the air, the faces around show their fronts; inside a solid, their backs. The inside of a double-sided
/// shell could be either, and is taken for a room if a person could stand in it and something else does.
bool Visibility::holdsCamera(glm::vec3 point) const {
    unsigned fronts = 0;
    unsigned backs = 0;
    bool mayBeShell = true;
    for (unsigned i = 0; i < kProbeRays; ++i) {
        // In an order that soon looks every way.
        const std::optional<Hit> hit =
            tracer_.nearest(point, spreadDirection(i * 27 % kProbeRays, kProbeRays));
        if (!hit) continue;
        if (hit->distance < cameraRadius_) return false;
        ++(hit->front ? fronts : backs);
        mayBeShell = mayBeShell && (hit->front || (hit->face->twoSided && hit->distance >= personRadius_));
        if (backs > kProbeRays / 4 && !mayBeShell) return false;
    }
    return backs <= kProbeRays / 4 || fronts > 0;
}

Visibility::Sight Visibility::look(const Face& face, glm::vec3 normal, glm::vec3 weights, glm::vec3 direction,
                                   float reach) const {
    const glm::vec3 origin = cornerAt(face, weights).position + normal * tracer_.clearance();
    std::optional<float> clear;
    const std::optional<Hit> blocker = tracer_.first(origin, direction, reach, [&](const Hit& hit) {
        clear = clear.value_or(hit.distance);
        return blocks(hit);
    });
    if (!blocker) return {true, std::nullopt};
    return {false,
            clear >= 2 * cameraRadius_ ? std::optional(origin + direction * (*clear / 2)) : std::nullopt};
}

bool Visibility::canBeSeen(const Face& face, bool back) const {
    const glm::vec3 normal = back ? -normalOf(face) : normalOf(face);
    const unsigned rays = kLeastRays + static_cast<unsigned>(std::min(areaOf(face) * raysPerArea_,
                                                                      static_cast<float>(kMostRays)));
    int probes = 0;
    for (unsigned i = 0; i < rays; ++i) {
        // Every other ray starts near an edge, which is the part of a buried face that sticks out.
        glm::vec3 weights = spreadPoint(i);
        if (i % 2 == 1) weights = weights * weights * weights + 0.002F;
        weights /= weights.x + weights.y + weights.z;
        const Sight sight = look(face, normal, weights, directionAround(normal, i));
        if (sight.open || (sight.space && probes++ < kMostProbes && holdsCamera(*sight.space))) return true;
    }
    for (unsigned i = 0; i < cameras_.size(); ++i) {
        const glm::vec3 towards = cameras_[i] - cornerAt(face, spreadPoint(i)).position;
        if (glm::dot(towards, normal) > 0 &&
            look(face, normal, spreadPoint(i), glm::normalize(towards), glm::length(towards)).open)
            return true;
    }
    return false;
}

}  // namespace n64opt::rays
