#include "lib/scene/indexing.h"

namespace n64opt {

void Groups::build(std::span<const std::uint32_t> owners, std::size_t ownerCount,
                   std::uint32_t ownersPerItem) {
    starts_.assign(ownerCount + 1, 0);
    for (const std::uint32_t owner : owners) ++starts_[owner + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::vector<std::uint32_t> next(starts_);
    items_.resize(owners.size());
    for (std::uint32_t i = 0; i < owners.size(); ++i) items_[next[owners[i]]++] = i / ownersPerItem;
}

Welded<glm::vec3> weldPositions(std::span<const Face> faces) {
    return weld(faces, [](const Face& /*face*/, const Corner& corner) { return corner.position + 0.0F; });
}

Groups connectedPieces(std::span<const Indices> triangles, std::size_t vertexCount) {
    DisjointSets sets(vertexCount);
    for (const Indices& triangle : triangles) {
        sets.join(triangle[0], triangle[1]);
        sets.join(triangle[0], triangle[2]);
    }
    Numbering<std::uint32_t> pieces;
    std::vector<std::uint32_t> owners;
    owners.reserve(triangles.size());
    for (const Indices& triangle : triangles) owners.push_back(pieces(sets.rootOf(triangle[0])));
    return {owners, pieces.size()};
}

}  // namespace n64opt
