#include "lib/scene/geometry.h"

#include <algorithm>
#include <cmath>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "lib/scene/indexing.h"

namespace n64opt {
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
    // A point follows the bone of its nearest corner.
    const std::array shares{weights.x, weights.y, weights.z};
    const Corner& nearest = face.corners[std::ranges::max_element(shares) - shares.begin()];
    return {blend(&Corner::position), blend(&Corner::normal), blend(&Corner::uv), blend(&Corner::color),
            nearest.bone};
}

glm::vec4 colorAt(const Material& material, const Corner& point) {
    glm::vec4 color = point.color;
    if (material.image)
        color *= sampleImage(material.image->image, point.uv, material.wraps, material.nearest) / 255.0F;
    if (material.layer != Layer::Translucent)
        color.a = material.layer == Layer::Opaque || color.a >= material.cutoff ? 1 : 0;
    return color;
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

std::vector<std::shared_ptr<const Texture>> texturesOf(const Mesh& mesh) {
    std::vector<std::shared_ptr<const Texture>> textures;
    Numbering<const Texture*> seen;
    for (const Material& material : mesh.materials) {
        if (material.texture && seen(material.texture.get()) == textures.size())
            textures.push_back(material.texture);
    }
    return textures;
}

void dropUnusedMaterials(Mesh& mesh) {
    Numbering<std::uint32_t> used;
    for (Face& face : mesh.faces) face.material = used(face.material);
    std::vector<Material> kept;
    for (const std::uint32_t old : used.keys()) kept.push_back(std::move(mesh.materials[old]));
    mesh.materials = std::move(kept);
}

}  // namespace n64opt
