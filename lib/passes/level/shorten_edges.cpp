#include "lib/passes/level/shorten_edges.h"

#include "lib/passes/mesh/merge_coplanar_faces.h"
#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"

namespace n64opt::passes {
namespace {

constexpr int kMostRounds = 12;

/// `first`'s edge from corner `i` is `second`'s edge from corner `k`, backwards.
bool flip(Face& first, std::size_t i, Face& second, std::size_t k) {
    const Corner a = first.corners[i];
    const Corner b = first.corners[(i + 1) % 3];
    const Corner c = first.corners[(i + 2) % 3];
    const Corner d = second.corners[(k + 2) % 3];
    // Height is what makes rows.
    const auto length = [](const Corner& from, const Corner& to) {
        return glm::length((to.position - from.position) * glm::vec3(1, 2, 1));
    };
    const Face left{{a, d, c}, first.material, first.part, first.twoSided};
    const Face right{{d, b, c}, first.material, first.part, first.twoSided};
    const glm::vec3 normal = unitOr(areaVector(first) + areaVector(second), {});
    if (length(c, d) >= 0.98F * length(a, b) || glm::dot(unitOr(areaVector(left), {}), normal) < 0.999F ||
        glm::dot(unitOr(areaVector(right), {}), normal) < 0.999F)
        return false;
    first = left;
    second = right;
    return true;
}

}  // namespace

void shortenEdges(Mesh& mesh, float metre) {
    std::vector<Face>& faces = mesh.faces;
    for (int round = 0, flips = 1; round < kMostRounds && flips > 0; ++round) {
        flips = 0;
        const Welded<glm::vec3> welded = weldPositions(faces);
        Numbering<std::array<std::uint32_t, 2>> edges;
        std::vector<std::size_t> owners;
        std::vector<bool> flipped(faces.size());
        for (std::size_t at = 0; at < 3 * faces.size(); ++at) {
            const std::uint32_t from = welded.triangles[at / 3][at % 3];
            const std::uint32_t to = welded.triangles[at / 3][(at + 1) % 3];
            if (edges({from, to}) == owners.size()) owners.push_back(at);
            const std::optional<std::uint32_t> twin = edges.find({to, from});
            if (!twin || owners[*twin] / 3 == at / 3 || flipped[at / 3] || flipped[owners[*twin] / 3])
                continue;
            Face& face = faces[at / 3];
            Face& other = faces[owners[*twin] / 3];
            const bool larger = areaOf(face) > areaOf(other);
            if (continuesFace(mesh, larger ? face : other, larger ? other : face, metre / 200) &&
                flip(face, at % 3, other, owners[*twin] % 3)) {
                flipped[at / 3] = flipped[owners[*twin] / 3] = true;
                ++flips;
            }
        }
    }
}

}  // namespace n64opt::passes
