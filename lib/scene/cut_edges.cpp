#include "lib/scene/cut_edges.h"

#include <tuple>

#include "lib/base/numbering.h"
#include "lib/scene/geometry.h"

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
