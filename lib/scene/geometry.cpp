#include "lib/scene/geometry.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "lib/scene/indexing.h"

namespace n64opt {
namespace {

bool reversed(const Corner& a, const Corner& b) {
    return std::tie(b.position.x, b.position.y, b.position.z) <
           std::tie(a.position.x, a.position.y, a.position.z);
}

Corner between(const Corner& a, const Corner& b, float share) {
    return {a.position + (b.position - a.position) * share,
            unitOr(glm::mix(a.normal, b.normal, share), a.normal), glm::mix(a.uv, b.uv, share),
            glm::mix(a.color, b.color, share), share < 0.5F ? a.bone : b.bone};
}

/// Appends the pieces of a face whose edge i, from corner i to the next, is cut at `cuts[i]`.
void appendPieces(std::vector<Face>& pieces, const Face& face,
                  const std::array<std::optional<Corner>, 3>& cuts) {
    const auto add = [&](const Corner& a, const Corner& b, const Corner& c) {
        pieces.emplace_back(face).corners = {a, b, c};
    };
    for (std::size_t i = 0; i < 3; ++i) {
        const Corner& a = face.corners[i];
        const Corner& b = face.corners[(i + 1) % 3];
        const Corner& c = face.corners[(i + 2) % 3];
        const std::optional<Corner>& ab = cuts[i];
        const std::optional<Corner>& bc = cuts[(i + 1) % 3];
        const std::optional<Corner>& ca = cuts[(i + 2) % 3];
        if (ab && bc && ca) {
            add(a, *ab, *ca);
            add(*ab, b, *bc);
            add(*ca, *bc, c);
            return add(*ab, *bc, *ca);
        }
        if (ab && bc) {
            add(*ab, b, *bc);
            const bool fromA =
                glm::distance(a.position, bc->position) < glm::distance(c.position, ab->position);
            add(a, *ab, fromA ? *bc : c);
            return add(fromA ? a : *ab, *bc, c);
        }
        if (ab && !ca) {
            add(a, *ab, c);
            return add(*ab, b, c);
        }
    }
    pieces.push_back(face);
}

}  // namespace

Box boundsOf(const Mesh& mesh) {
    Box box;
    for (const Face& face : mesh.faces) {
        for (const Corner& corner : face.corners) {
            box.add(corner.position);
            for (const glm::dmat4& copy : mesh.parts[face.part].copies)
                box.add(glm::vec3(copy * glm::dvec4(corner.position, 1)));
        }
    }
    return box;
}

Box boundsOf(const Face& face) {
    Box box;
    for (const Corner& corner : face.corners) box.add(corner.position);
    return box;
}

UvBox uvBoundsOf(const Face& face) {
    UvBox box;
    for (const Corner& corner : face.corners) box.add(corner.uv);
    return box;
}

glm::vec3 unitOr(glm::vec3 vector, glm::vec3 fallback) {
    const double length = glm::length(glm::dvec3(vector));
    return length > 1e-30 && std::isfinite(length) ? glm::vec3(glm::dvec3(vector) / length) : fallback;
}

std::array<glm::vec3, 2> tangentsOf(glm::vec3 normal) {
    const glm::vec3 first = glm::normalize(
        glm::cross(std::abs(normal.y) < 0.99F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1), normal));
    return {first, glm::cross(normal, first)};
}

std::vector<glm::vec3> clipPolygon(std::span<const glm::vec3> polygon, const Plane& plane) {
    std::vector<glm::vec3> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::vec3 next = polygon[(i + 1) % polygon.size()];
        const double from = plane.heightOf(polygon[i]);
        const double to = plane.heightOf(next);
        if (from >= 0) kept.push_back(polygon[i]);
        if (from * to < 0)
            kept.emplace_back(glm::mix(glm::dvec3(polygon[i]), glm::dvec3(next), from / (from - to)));
    }
    return kept;
}

Box inFrontOf(Box box, const Plane& plane) {
    const glm::vec3 farthest = glm::mix(box.low, box.high, glm::greaterThan(plane.normal, glm::vec3(0)));
    const float height = std::max(plane.heightOf(farthest), 0.0F);
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(plane.normal[axis]) < 1e-3F) continue;
        const float edge = farthest[axis] - height / plane.normal[axis];
        if (plane.normal[axis] > 0) box.low[axis] = std::max(box.low[axis], edge);
        if (plane.normal[axis] < 0) box.high[axis] = std::min(box.high[axis], edge);
    }
    return box;
}

Corner cornerAt(const Face& face, glm::vec3 weights) {
    const auto blend = [&](auto member) {
        const auto& [a, b, c] = face.corners;
        return a.*member + (b.*member - a.*member) * weights.y + (c.*member - a.*member) * weights.z;
    };
    return {blend(&Corner::position), blend(&Corner::normal), blend(&Corner::uv), blend(&Corner::color),
            face.corners[weights.x >= std::max(weights.y, weights.z) ? 0
                         : weights.y >= weights.z                    ? 1
                                                                     : 2]
                .bone};
}

glm::vec4 colorAt(const Material& material, const Corner& point) {
    glm::vec4 color = point.color;
    if (material.image)
        color *= sampleImage(material.image->image, point.uv, material.wraps, material.nearest) / 255.0F;
    if (material.layer != Layer::Translucent)
        color.a = material.layer == Layer::Opaque || color.a >= material.cutoff ? 1 : 0;
    return color;
}

glm::vec3 spreadPoint(unsigned index) {
    // Roberts' R2 sequence on the unit square, folded along its diagonal.
    const auto fraction = [&](double step) { return static_cast<float>(glm::fract(1.0 / 3 + step * index)); };
    glm::vec2 point(fraction(0.7548776662466927), fraction(0.5698402909980532));
    if (point.x + point.y > 1) point = 1.0F - point;
    return {1 - point.x - point.y, point.x, point.y};
}

glm::vec3 spreadDirection(unsigned index, unsigned count) {
    const double height = 1 - (2 * index + 1.0) / count;
    const double radius = std::sqrt(1 - height * height);
    const double angle = 2 * std::numbers::pi * index / std::numbers::phi;
    return {radius * std::sin(angle), height, radius * std::cos(angle)};
}

void transformFaces(std::span<Face> faces, const glm::dmat4& transform) {
    // The cofactors turn normals even where the transform flattens the mesh and has no inverse.
    const glm::dmat3 m(transform);
    const bool mirrors = glm::determinant(m) < 0;
    glm::dmat3 turn(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    const double size = glm::length(turn[0]) + glm::length(turn[1]) + glm::length(turn[2]);
    if (size > 0) turn /= mirrors ? -size : size;
    for (Face& face : faces) {
        for (Corner& corner : face.corners) {
            corner.position = transform * glm::dvec4(corner.position, 1);
            corner.normal = unitOr(turn * glm::dvec3(corner.normal), {});
        }
        if (mirrors) std::swap(face.corners[1], face.corners[2]);
    }
}

Mesh withCopiesExpanded(Mesh mesh) {
    const std::size_t originals = mesh.faces.size();
    for (std::size_t i = 0; i < originals; ++i) {
        for (const glm::dmat4& copy : mesh.parts[mesh.faces[i].part].copies) {
            mesh.faces.push_back(mesh.faces[i]);
            transformFaces({&mesh.faces.back(), 1}, copy);
        }
    }
    for (Part& part : mesh.parts) part.copies.clear();
    return mesh;
}

void dropUnusedMaterials(Mesh& mesh) {
    Numbering<std::uint32_t> used;
    for (Face& face : mesh.faces) face.material = used(face.material);
    std::vector<Material> kept;
    for (const std::uint32_t old : used.keys()) kept.push_back(std::move(mesh.materials[old]));
    mesh.materials = std::move(kept);
}

glm::dmat4 gridToModel(const Grid& grid) {
    glm::dmat4 matrix(std::ldexp(1.0, -grid.precision));
    matrix[3] = glm::dvec4(grid.origin, 1);
    return matrix;
}

glm::vec3 gridSteps(glm::vec3 position, const Grid& grid) {
    // Adding zero turns -0 into 0, so that equal positions have equal bytes.
    return glm::floor((position - grid.origin) * std::ldexp(1.0F, grid.precision) + 0.5F) + 0.0F;
}

glm::vec3 snapToGrid(glm::vec3 position, const Grid& grid) {
    return gridSteps(position, grid) * std::ldexp(1.0F, -grid.precision) + grid.origin;
}

std::array<glm::vec3, 2> edgeKey(const Corner& a, const Corner& b) {
    return reversed(a, b) ? std::array{b.position + 0.0F, a.position + 0.0F}
                          : std::array{a.position + 0.0F, b.position + 0.0F};
}

bool cutEdges(std::vector<Face>& faces, const EdgeCutter& cutter) {
    Numbering<std::array<glm::vec3, 2>> edges;
    std::vector<float> shares;
    for (const Face& face : faces) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Corner& a = face.corners[i];
            const Corner& b = face.corners[(i + 1) % 3];
            const std::optional<float> share = cutter(face, a, b);
            if (share && edges(edgeKey(a, b)) == shares.size())
                shares.push_back(reversed(a, b) ? 1 - *share : *share);
        }
    }
    if (shares.empty()) return false;

    std::vector<Face> pieces;
    for (const Face& face : faces) {
        std::array<std::optional<Corner>, 3> cuts;
        for (std::size_t i = 0; i < 3; ++i) {
            const Corner& a = face.corners[i];
            const Corner& b = face.corners[(i + 1) % 3];
            if (const auto found = edges.find(edgeKey(a, b)))
                cuts[i] = reversed(a, b) ? between(b, a, shares[*found]) : between(a, b, shares[*found]);
        }
        appendPieces(pieces, face, cuts);
    }
    faces = std::move(pieces);
    return true;
}

}  // namespace n64opt
