#include "lib/passes/level/occluders.h"

#include <set>

#include "lib/base/parallel.h"
#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"

namespace n64opt::passes {
namespace {

constexpr std::size_t kMostOccluders = 96;
constexpr std::size_t kMostInPlane = 8;
constexpr std::size_t kMostLines = 96;
// In metres.
constexpr float kLeastSide = 1.5F;
constexpr float kLeastArea = 12;
constexpr float kFlatness = 0.01F;
/// The RSP rounds the wall's edges and the camera's matrix.
constexpr float kInset = 0.06F;

using Edge = std::array<glm::vec2, 2>;

float cross(glm::vec2 a, glm::vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// Faces in one plane, over a grid whose lines run through their corners.
class Wall {
public:
    Wall(std::span<const Face> faces, const Plane& plane, float metre)
        : plane_(plane), axes_(tangentsOf(plane.normal)), metre_(metre), twoSided_(faces[0].twoSided) {
        const std::vector<Edge> outline = outlineOf(faces);
        for (int axis = 0; axis < 2; ++axis) drawLines(outline, axis);
        solid_.assign(lines_[0].size(), std::vector<bool>(lines_[1].size()));
        // A square of the grid is solid if its centre is, and no edge of the wall passes through it.
        for (const Face& face : faces) {
            const std::array corners{flat(face.corners[0]), flat(face.corners[1]), flat(face.corners[2])};
            forSquaresNear(corners, [&](std::size_t x, std::size_t y, const UvBox& square) {
                const auto within = [&](int i) {
                    return cross(corners[(i + 1) % 3] - corners[i], square.center() - corners[i]) >= 0;
                };
                if (within(0) && within(1) && within(2)) solid_[x][y] = true;
            });
        }
        for (const Edge& edge : outline) {
            forSquaresNear(edge, [&](std::size_t x, std::size_t y, const UvBox& square) {
                const glm::vec2 along = edge[1] - edge[0];
                if (std::abs(cross(along, square.center() - edge[0])) <
                    (std::abs(along.x) * square.size().y + std::abs(along.y) * square.size().x) / 2)
                    solid_[x][y] = false;
            });
        }
    }

    /// The largest that is left.
    std::optional<Occluder> takeRectangle() {
        struct Lines {
            std::size_t left, right, bottom, top;
        };
        Lines best{};
        float bestArea = 0;
        const std::vector<float>& xs = lines_[0];
        const std::vector<float>& ys = lines_[1];
        for (std::size_t left = 0; left + 1 < xs.size(); ++left) {
            std::vector<bool> whole = solid_[left];
            for (std::size_t right = left + 1; right < xs.size() && std::ranges::count(whole, true) > 0;
                 ++right) {
                for (std::size_t top = 1, bottom = 0; top < ys.size(); ++top) {
                    whole[top - 1] = whole[top - 1] && solid_[right - 1][top - 1];
                    if (!whole[top - 1]) bottom = top;
                    const glm::vec2 size(xs[right] - xs[left], ys[top] - ys[bottom]);
                    if (size.x * size.y > bestArea && std::min(size.x, size.y) > kLeastSide * metre_) {
                        bestArea = size.x * size.y;
                        best = {left, right, bottom, top};
                    }
                }
            }
        }
        if (bestArea < kLeastArea * metre_ * metre_) return std::nullopt;
        for (std::size_t x = best.left; x < best.right; ++x) {
            for (std::size_t y = best.bottom; y < best.top; ++y) solid_[x][y] = false;
        }
        const UvBox box =
            UvBox{{xs[best.left], ys[best.bottom]}, {xs[best.right], ys[best.top]}}.grown(-kInset * metre_);
        const auto at = [&](float x, float y) {
            return plane_.normal * plane_.distance + axes_[0] * x + axes_[1] * y;
        };
        return Occluder{{at(box.low.x, box.low.y), at(box.high.x, box.low.y), at(box.high.x, box.high.y),
                         at(box.low.x, box.high.y)},
                        twoSided_};
    }

private:
    [[nodiscard]] glm::vec2 flat(const Corner& corner) const {
        return {glm::dot(corner.position, axes_[0]), glm::dot(corner.position, axes_[1])};
    }

    /// The edges that no other face runs back along.
    [[nodiscard]] std::vector<Edge> outlineOf(std::span<const Face> faces) const {
        Numbering<Edge> edges;
        for (const Face& face : faces) {
            for (std::size_t i = 0; i < 3; ++i)
                edges({flat(face.corners[i]) + 0.0F, flat(face.corners[(i + 1) % 3]) + 0.0F});
        }
        std::vector<Edge> outline;
        std::ranges::copy_if(edges.keys(), std::back_inserter(outline),
                             [&](const Edge& edge) { return !edges.find({edge[1], edge[0]}); });
        return outline;
    }

    void drawLines(std::span<const Edge> outline, int axis) {
        std::set<float> places;
        for (const Edge& edge : outline) {
            places.insert(edge[0][axis]);
            // A slanted edge gets steps.
            if (edge[0].x != edge[1].x && edge[0].y != edge[1].y)
                places.insert((edge[0][axis] + edge[1][axis]) / 2);
        }
        const std::vector<float> all(places.begin(), places.end());
        const std::size_t count = std::min(all.size(), kMostLines);
        for (std::size_t i = 0; i < count; ++i)
            lines_[axis].push_back(all[count > 1 ? i * (all.size() - 1) / (count - 1) : 0]);
    }

    /// Each square whose inside meets the box around some points.
    void forSquaresNear(std::span<const glm::vec2> points, const auto& visit) const {
        UvBox box;
        for (const glm::vec2 point : points) box.add(point);
        const auto firstOf = [&](int axis) {
            return std::max<std::size_t>(
                       std::ranges::upper_bound(lines_[axis], box.low[axis]) - lines_[axis].begin(), 1) -
                   1;
        };
        const auto reaches = [&](int axis, std::size_t i) {
            return i + 1 < lines_[axis].size() && lines_[axis][i] < box.high[axis];
        };
        for (std::size_t x = firstOf(0); reaches(0, x); ++x) {
            for (std::size_t y = firstOf(1); reaches(1, y); ++y)
                visit(x, y, UvBox{{lines_[0][x], lines_[1][y]}, {lines_[0][x + 1], lines_[1][y + 1]}});
        }
    }

    Plane plane_;
    std::array<glm::vec3, 2> axes_;
    float metre_;
    bool twoSided_;
    std::array<std::vector<float>, 2> lines_;
    std::vector<std::vector<bool>> solid_;
};

std::vector<Occluder> occludersIn(std::vector<Face> faces, float metre) {
    const Face largest = std::ranges::max(faces, {}, areaOf);
    const Plane plane{normalOf(largest), glm::dot(normalOf(largest), largest.corners[0].position)};
    std::erase_if(faces, [&](const Face& face) {
        return std::ranges::any_of(face.corners, [&](const Corner& corner) {
            return std::abs(plane.heightOf(corner.position)) > kFlatness * metre;
        });
    });
    float area = 0;
    for (const Face& face : faces) area += areaOf(face);
    std::vector<Occluder> occluders;
    if (area < kLeastArea * metre * metre) return occluders;
    Wall wall(faces, plane, metre);
    for (std::optional<Occluder> next; occluders.size() < kMostInPlane && (next = wall.takeRectangle());)
        occluders.push_back(*next);
    return occluders;
}

}  // namespace

std::vector<Occluder> findOccluders(const Mesh& mesh, float metre) {
    Numbering<std::array<int, 5>> planes;
    std::vector<std::vector<Face>> walls;
    for (const Face& face : mesh.faces) {
        const Material& material = mesh.materials[face.material];
        if (material.layer != Layer::Opaque || material.role != Role::Surface ||
            mesh.parts[face.part].mover != 0)
            continue;
        const glm::ivec4 key = glm::round(glm::vec4(
            normalOf(face) * 64.0F, glm::dot(normalOf(face), face.corners[0].position) / metre * 8));
        const std::uint32_t wall = planes({key.x, key.y, key.z, key.w, face.twoSided ? 1 : 0});
        walls.resize(planes.size());
        walls[wall].push_back(face);
    }
    std::vector<std::vector<Occluder>> found(walls.size());
    parallelForChunks(walls.size(),
                      [&](std::size_t i) { found[i] = occludersIn(std::move(walls[i]), metre); });

    // An outer wall hides nothing, however large it is.
    std::vector<std::pair<float, Occluder>> ranked;
    const std::size_t stride = mesh.faces.size() / 1000 + 1;
    for (const std::vector<Occluder>& some : found) {
        for (const Occluder& occluder : some) {
            const float area = glm::length(areaVector(occluder)) / 2;
            const glm::vec3 center = (occluder.corners[0] + occluder.corners[2]) / 2.0F;
            std::array<float, 2> hidden{};
            for (std::size_t i = 0; i < mesh.faces.size(); i += stride) {
                const glm::vec3 offset = boundsOf(mesh.faces[i]).center() - center;
                const float height = glm::dot(offset, areaVector(occluder)) / (2 * area);
                if (std::abs(height) > metre)
                    hidden[height > 0 ? 1 : 0] += area / (area + glm::dot(offset, offset));
            }
            if (hidden[0] * hidden[1] > 0) ranked.emplace_back(hidden[0] * hidden[1], occluder);
        }
    }
    std::ranges::stable_sort(ranked, std::greater{}, [](const auto& entry) { return entry.first; });
    std::vector<Occluder> occluders;
    for (std::size_t i = 0; i < std::min(ranked.size(), kMostOccluders); ++i)
        occluders.push_back(ranked[i].second);
    return occluders;
}

}  // namespace n64opt::passes
