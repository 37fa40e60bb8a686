// Finding what faces share.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "lib/base/numbering.h"
#include "lib/scene/scene.h"

namespace n64opt {

using Indices = std::array<std::uint32_t, 3>;

/// The items that each of a range of owners has, such as the faces around each vertex, in one array.
class Groups {
public:
    Groups() = default;
    /// Item i belongs to `owners[i]`.
    Groups(std::span<const std::uint32_t> owners, std::size_t ownerCount) { build(owners, ownerCount, 1); }
    /// Triangle i belongs to each of its vertices.
    Groups(std::span<const Indices> triangles, std::size_t vertexCount) {
        build({triangles.empty() ? nullptr : triangles.front().data(), triangles.size() * 3}, vertexCount, 3);
    }

    [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t owner) const {
        return {items_.data() + starts_[owner], starts_[owner + 1] - starts_[owner]};
    }
    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

private:
    void build(std::span<const std::uint32_t> owners, std::size_t ownerCount, std::uint32_t ownersPerItem);

    std::vector<std::uint32_t> starts_{0};
    std::vector<std::uint32_t> items_;
};

/// Faces as indices of the distinct values that their corners have.
template <class Key>
struct Welded {
    Numbering<Key> vertices;
    std::vector<Indices> triangles;
};

template <class KeyOf>
[[nodiscard]] auto weld(std::span<const Face> faces, KeyOf keyOf) {
    Welded<decltype(keyOf(faces[0], faces[0].corners[0]))> welded;
    welded.triangles.reserve(faces.size());
    for (const Face& face : faces) {
        Indices& triangle = welded.triangles.emplace_back();
        for (std::size_t i = 0; i < 3; ++i) triangle[i] = welded.vertices(keyOf(face, face.corners[i]));
    }
    return welded;
}

[[nodiscard]] Welded<glm::vec3> weldPositions(std::span<const Face> faces);

/// Only corners that stay together in every pose are one.
[[nodiscard]] inline auto weldInMotion(std::span<const Face> faces) {
    return weld(faces, [](const Face& /*face*/, const Corner& corner) {
        return std::pair(corner.position + 0.0F, corner.bone);
    });
}

class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : parents_(size) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    std::uint32_t rootOf(std::uint32_t item) {
        while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
        return item;
    }
    void join(std::uint32_t a, std::uint32_t b) { parents_[rootOf(b)] = rootOf(a); }

private:
    std::vector<std::uint32_t> parents_;
};

/// The triangles of each connected piece, in order of first sight.
[[nodiscard]] Groups connectedPieces(std::span<const Indices> triangles, std::size_t vertexCount);

}  // namespace n64opt
