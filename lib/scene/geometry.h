// Measuring, clipping and moving faces.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "lib/scene/scene.h"

namespace n64opt {

/// Of all that the mesh draws, its parts' copies included.
[[nodiscard]] Box boundsOf(const Mesh& mesh);
[[nodiscard]] Box boundsOf(const Face& face);
[[nodiscard]] UvBox uvBoundsOf(const Face& face);

/// Twice the area, along the front normal.
[[nodiscard]] inline glm::vec3 areaVector(const Face& face) {
    const auto& [a, b, c] = face.corners;
    return glm::cross(b.position - a.position, c.position - a.position);
}
[[nodiscard]] inline float areaOf(const Face& face) {
    return glm::length(areaVector(face)) / 2;
}
[[nodiscard]] inline float longestEdge(const Face& face) {
    const auto& [a, b, c] = face.corners;
    return std::max({glm::distance(a.position, b.position), glm::distance(b.position, c.position),
                     glm::distance(c.position, a.position)});
}
/// `fallback` if the vector has no length to speak of.
[[nodiscard]] glm::vec3 unitOr(glm::vec3 vector, glm::vec3 fallback);
[[nodiscard]] inline glm::vec3 normalOf(const Face& face) {
    return unitOr(areaVector(face), {0, 1, 0});
}

template <class Vector>
[[nodiscard]] bool isFinite(Vector v) {
    return !glm::any(glm::isnan(v)) && !glm::any(glm::isinf(v));
}

/// Two directions at right angles to a unit normal, counter-clockwise around it. The first is horizontal.
[[nodiscard]] std::array<glm::vec3, 2> tangentsOf(glm::vec3 normal);

/// The part of a convex polygon that is in front of a plane.
[[nodiscard]] std::vector<glm::vec3> clipPolygon(std::span<const glm::vec3> polygon, const Plane& plane);

/// A box around the part of `box` that is in front of a plane.
[[nodiscard]] Box inFrontOf(Box box, const Plane& plane);

/// The blend of a face's corners with these weights.
[[nodiscard]] Corner cornerAt(const Face& face, glm::vec3 weights);

/// What a point of a face shows before it is lit, from 0 to 1. A cut-out's alpha is one or the other.
[[nodiscard]] glm::vec4 colorAt(const Material& material, const Corner& point);

/// Moves faces, turning them over where the transform mirrors so that their fronts stay in front.
void transformFaces(std::span<Face> faces, const glm::dmat4& transform);

/// The mesh with its parts' copies made into faces, which follow the original ones.
[[nodiscard]] Mesh withCopiesExpanded(Mesh mesh);

/// Each texture once, in order of first use.
[[nodiscard]] std::vector<std::shared_ptr<const Texture>> texturesOf(const Mesh& mesh);

/// Drops the materials that no face uses.
void dropUnusedMaterials(Mesh& mesh);

}  // namespace n64opt
