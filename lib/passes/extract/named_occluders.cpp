#include "lib/passes/extract/named_occluders.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

/// Every pair of a part's faces is tried, so a part of more is not taken for quads at all.
constexpr std::size_t kMostFaces = 256;

/// The quad of two faces that share an edge.
std::optional<Occluder> quadOf(const Face& first, const Face& second) {
    for (std::size_t ourEdge = 0; ourEdge < 3; ++ourEdge) {
        for (std::size_t theirEdge = 0; theirEdge < 3; ++theirEdge) {
            const auto ours = [&](std::size_t step) { return first.corners[(ourEdge + step) % 3].position; };
            const auto theirs = [&](std::size_t step) {
                return second.corners[(theirEdge + step) % 3].position;
            };
            const Occluder quad{{ours(0), theirs(2), ours(1), ours(2)}};
            if (ours(0) == theirs(1) && ours(1) == theirs(0) && isFlatAndConvex(quad)) return quad;
        }
    }
    return std::nullopt;
}

/// Returns whether every face found its pair.
bool addQuads(std::span<const Face> faces, std::vector<Occluder>& occluders) {
    if (faces.size() > kMostFaces) return false;
    std::vector<bool> used(faces.size());
    for (std::size_t a = 0; a < faces.size(); ++a) {
        for (std::size_t b = 0; b < faces.size() && !used[a]; ++b) {
            const std::optional<Occluder> quad = used[b] ? std::nullopt : quadOf(faces[a], faces[b]);
            if (!quad) continue;
            used[a] = true;
            used[b] = true;
            occluders.push_back(*quad);
        }
    }
    return std::ranges::count(used, false) == 0;
}

}  // namespace

bool isFlatAndConvex(const Occluder& occluder) {
    const glm::vec3 normal = unitOr(areaVector(occluder), {});
    return std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int i) {
        const glm::vec3 in = occluder.corners[(i + 1) % 4] - occluder.corners[i];
        const glm::vec3 out = occluder.corners[(i + 2) % 4] - occluder.corners[(i + 1) % 4];
        return glm::dot(unitOr(glm::cross(in, out), {}), normal) > 0.9999F;
    });
}

std::vector<Occluder> takeOccluders(Mesh& mesh, Diagnostics& diagnostics) {
    std::map<std::uint32_t, std::vector<Face>> taken;
    std::erase_if(mesh.faces, [&](const Face& face) {
        const bool named = lowerCase(mesh.parts[face.part].name).starts_with("occluder");
        if (named) taken[face.part].push_back(face);
        return named;
    });
    std::vector<Occluder> occluders;
    for (const auto& [part, faces] : taken) {
        if (addQuads(faces, occluders)) continue;
        diagnostics.warn(
            fmt::format("\"{}\" is not made of up to {} flat, convex quads; only such quads occlude",
                        mesh.parts[part].name, kMostFaces / 2));
    }
    return occluders;
}

}  // namespace n64opt::passes
