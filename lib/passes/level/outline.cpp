#include "lib/passes/level/outline.h"

#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"

namespace n64opt::passes {
namespace {

/// In metres: about what snapping to the grid moves a corner by.
constexpr float kFlatness = 0.01F;

/// Whether some line from one box to another passes through a third. Part of the way along, the lines fill a
/// box that is that blend of the two.
bool liesBetween(const Box& from, const Box& middle, const Box& to) {
    float first = 0;
    float last = 1;
    // Keeps the part of the way on which start + slope * t is not negative.
    const auto require = [&](float start, float slope) {
        if (slope > 0) first = std::max(first, -start / slope);
        if (slope < 0) last = std::min(last, -start / slope);
        if (slope == 0 && start < 0) last = -1;
    };
    for (int axis = 0; axis < 3; ++axis) {
        require(from.high[axis] - middle.low[axis], to.high[axis] - from.high[axis]);
        require(middle.high[axis] - from.low[axis], from.low[axis] - to.low[axis]);
    }
    return first <= last;
}

bool reachesBehind(const Outline& outline, const Plane& plane, float slack) {
    return plane.heightOf(outline.box.center()) - glm::dot(glm::abs(plane.normal), outline.box.size()) / 2 <
               -slack &&
           std::ranges::any_of(outline.points,
                               [&](glm::vec3 point) { return plane.heightOf(point) < -slack; });
}

}  // namespace

Outline outlineOf(const Mesh& mesh, std::span<const std::uint32_t> faces, float metre) {
    Outline outline;
    Numbering<glm::vec3> points;
    glm::vec3 sum(0);
    for (const std::uint32_t face : faces) {
        for (const Corner& corner : mesh.faces[face].corners) points(corner.position);
        outline.box.add(boundsOf(mesh.faces[face]));
        outline.area += areaOf(mesh.faces[face]);
        sum += areaVector(mesh.faces[face]);
    }
    outline.points = points.keys();
    const glm::vec3 normal = unitOr(sum, {0, 1, 0});
    const Plane plane{normal, glm::dot(normal, outline.points[0])};
    const bool frontsOnly = std::ranges::none_of(faces, [&](std::uint32_t face) {
        return mesh.faces[face].twoSided || glm::dot(areaVector(mesh.faces[face]), normal) < 0;
    });
    if (frontsOnly && !reachesBehind(outline, plane, kFlatness * metre) &&
        !reachesBehind(outline, plane.flipped(), kFlatness * metre))
        outline.plane = plane;
    return outline;
}

bool mayHide(const Outline& front, const Outline& back, const Box& eyes, float metre) {
    // A flat thing shows only to an eye before its plane.
    const float slack = 1.5F * kFlatness * metre;
    return (!front.plane || reachesBehind(back, *front.plane, slack)) &&
           (!back.plane || reachesBehind(front, back.plane->flipped(), slack)) &&
           liesBetween(eyes, back.plane ? inFrontOf(front.box, *back.plane) : front.box,
                       front.plane ? inFrontOf(back.box, front.plane->flipped()) : back.box);
}

}  // namespace n64opt::passes
