#include "lib/passes/mesh/merge_coplanar_faces.h"

#include <algorithm>
#include <cmath>

#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"

namespace n64opt::passes {
namespace {

using Index = std::uint32_t;

constexpr float kSameNormal = 0.02F;
constexpr float kSameColor = 1.5F / 255;
constexpr float kSameTexel = 1.0F / 16;
/// Work on a vertex is quadratic in its faces, and so wide a fan gains nothing.
constexpr std::size_t kMostFaces = 32;

/// Each step slides a vertex along one of its edges onto a neighbour, which removes the faces on that edge.
class Merger {
public:
    Merger(Mesh& mesh, float flatness)
        : mesh_(mesh),
          flatness_(flatness),
          welded_(weldPositions(mesh.faces)),
          around_(welded_.vertices.size()),
          removed_(mesh.faces.size()) {
        for (Index face = 0; face < mesh.faces.size(); ++face) {
            for (const Index vertex : welded_.triangles[face]) around_[vertex].push_back(face);
        }
    }

    bool run() {
        for (int round = 0; round < 3; ++round) {
            for (Index vertex = 0; vertex < around_.size(); ++vertex) tryToRemove(vertex);
        }
        std::vector<Face> kept;
        for (Index face = 0; face < mesh_.faces.size(); ++face) {
            if (!removed_[face]) kept.push_back(mesh_.faces[face]);
        }
        mesh_.faces = std::move(kept);
        return mesh_.faces.size() < removed_.size();
    }

private:
    /// Faces around a vertex that are one surface, and the far ends of the edges at which that surface stops.
    struct Wedge {
        std::vector<Index> faces;
        std::vector<Index> borders;
    };

    [[nodiscard]] glm::vec3 positionOf(Index vertex) const { return welded_.vertices.keys()[vertex]; }
    [[nodiscard]] std::size_t cornerOf(Index face, Index vertex) const {
        return std::ranges::find(welded_.triangles[face], vertex) - welded_.triangles[face].begin();
    }

    [[nodiscard]] bool continues(const Face& face, const Face& other) const {
        return continuesFace(mesh_, face, other, flatness_);
    }

    /// Empty if there are more than the two that a straight edge has.
    [[nodiscard]] std::vector<Wedge> wedgesAround(Index vertex) const {
        std::vector<Index> faces = around_[vertex];
        std::ranges::stable_sort(faces, std::greater{},
                                 [&](Index face) { return areaOf(mesh_.faces[face]); });
        std::vector<Wedge> wedges;
        for (const Index face : faces) {
            auto wedge = std::ranges::find_if(wedges, [&](const Wedge& w) {
                return continues(mesh_.faces[w.faces[0]], mesh_.faces[face]);
            });
            if (wedge == wedges.end()) {
                if (wedges.size() == 2 || !continues(mesh_.faces[face], mesh_.faces[face])) return {};
                wedge = wedges.insert(wedge, Wedge{});
            }
            // Two faces on the same side of an edge overlap, and their edges would seem to cancel.
            const auto after = [&](Index of, std::size_t steps) {
                return welded_.triangles[of][(cornerOf(of, vertex) + steps) % 3];
            };
            if (std::ranges::any_of(wedge->faces, [&](Index other) {
                    return after(other, 1) == after(face, 1) || after(other, 2) == after(face, 2);
                }))
                return {};
            wedge->faces.push_back(face);
            for (const Index other : welded_.triangles[face]) {
                if (other != vertex && std::erase(wedge->borders, other) == 0)
                    wedge->borders.push_back(other);
            }
        }
        return wedges;
    }

    [[nodiscard]] bool canSlide(Index vertex, Index target, const Wedge& wedge) const {
        const glm::vec3 from = positionOf(vertex);
        const glm::vec3 to = positionOf(target);
        if (!wedge.borders.empty()) {
            if (wedge.borders.size() != 2 || std::ranges::count(wedge.borders, target) == 0) return false;
            const glm::vec3 beyond = positionOf(wedge.borders[wedge.borders[0] == target ? 1 : 0]);
            // An open edge may have another face's edge against it, so it must not move at all.
            const float slack = around_[vertex].size() == wedge.faces.size() ? flatness_ / 16 : flatness_;
            if (glm::dot(to - from, beyond - from) >= 0 ||
                glm::length(glm::cross(from - to, beyond - to)) > slack * glm::distance(to, beyond))
                return false;
        }
        const glm::vec3 normal = normalOf(mesh_.faces[wedge.faces[0]]);
        return donorIn(wedge, target) && std::ranges::all_of(wedge.faces, [&](Index face) {
                   if (cornerOf(face, target) < 3) return true;
                   Face moved = mesh_.faces[face];
                   moved.corners[cornerOf(face, vertex)].position = to;
                   return glm::dot(areaVector(moved), normal) > 0.9F * glm::length(areaVector(moved));
               });
    }

    /// A face of the wedge that has the corner to move to.
    [[nodiscard]] std::optional<Index> donorIn(const Wedge& wedge, Index target) const {
        const auto found =
            std::ranges::find_if(wedge.faces, [&](Index face) { return cornerOf(face, target) < 3; });
        return found == wedge.faces.end() ? std::nullopt : std::optional(*found);
    }

    void tryToRemove(Index vertex) {
        if (around_[vertex].size() < 2 || around_[vertex].size() > kMostFaces) return;
        const std::vector<Wedge> wedges = wedgesAround(vertex);
        if (wedges.empty()) return;
        std::vector<Index> targets;
        for (const Index face : wedges[0].faces)
            targets.insert(targets.end(), welded_.triangles[face].begin(), welded_.triangles[face].end());
        std::erase(targets, vertex);
        std::ranges::stable_sort(
            targets, {}, [&](Index target) { return glm::distance(positionOf(target), positionOf(vertex)); });
        for (const Index target : targets) {
            if (!std::ranges::all_of(wedges,
                                     [&](const Wedge& wedge) { return canSlide(vertex, target, wedge); }))
                continue;
            for (const Wedge& wedge : wedges) slide(vertex, target, wedge);
            return around_[vertex].clear();
        }
    }

    void slide(Index vertex, Index target, const Wedge& wedge) {
        const Index donor = donorIn(wedge, target).value_or(0);
        const Corner corner = mesh_.faces[donor].corners[cornerOf(donor, target)];
        for (const Index face : wedge.faces) {
            if (cornerOf(face, target) < 3) {
                removed_[face] = true;
                for (const Index other : welded_.triangles[face]) std::erase(around_[other], face);
            } else {
                const std::size_t moved = cornerOf(face, vertex);
                mesh_.faces[face].corners[moved] = corner;
                welded_.triangles[face][moved] = target;
                around_[target].push_back(face);
            }
        }
    }

    Mesh& mesh_;
    float flatness_;
    Welded<glm::vec3> welded_;
    std::vector<std::vector<Index>> around_;
    std::vector<bool> removed_;
};

}  // namespace

bool continuesFace(const Mesh& mesh, const Face& face, const Face& other, float flatness) {
    const glm::vec3 area = areaVector(face);
    if (face.material != other.material || face.part != other.part || face.twoSided != other.twoSided ||
        !face.rigid() || !other.rigid() || face.corners[0].bone != other.corners[0].bone ||
        glm::dot(area, areaVector(other)) <= 0)
        return false;
    const Material& material = mesh.materials[face.material];
    const Corner& first = face.corners[0];
    return std::ranges::all_of(other.corners, [&](const Corner& corner) {
        const glm::vec3 offset = corner.position - first.position;
        if (std::abs(glm::dot(offset, area)) > flatness * glm::length(area) ||
            glm::distance(corner.color, first.color) > kSameColor)
            return false;
        if (material.lit() && glm::distance(corner.normal, first.normal) > kSameNormal) return false;
        if (!material.texture) return true;
        const float b = glm::dot(glm::cross(offset, face.corners[2].position - first.position), area) /
                        glm::dot(area, area);
        const float c = glm::dot(glm::cross(face.corners[1].position - first.position, offset), area) /
                        glm::dot(area, area);
        const glm::vec2 texels(material.texture->width(), material.texture->height());
        return glm::length((cornerAt(face, {1 - b - c, b, c}).uv - corner.uv) * texels) <= kSameTexel;
    });
}

bool mergeCoplanarFaces(Mesh& mesh, float viewSize) {
    // A tenth of a pixel, or the error that the grid has made already.
    return Merger(mesh, std::max(viewSize / 2400, std::ldexp(0.75F, -mesh.grid.precision))).run();
}

}  // namespace n64opt::passes
