#include "lib/passes/lod/outer_hull.h"

#include <algorithm>
#include <cmath>

#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

enum class Cell : std::uint8_t { Inside, Surface, Outside };

/// Cells, and at the low corner of each the point of the mesh nearest to it.
class Lattice {
public:
    Lattice(const Box& box, int cellsAcross)
        : step_(box.diagonal() / static_cast<float>(cellsAcross)),
          origin_(box.low - 1.5F * step_),
          size_(glm::ivec3(box.size() / step_) + 5),
          strides_(1, size_.x, size_.x * size_.y),
          cells_(static_cast<std::size_t>(strides_.z) * size_.z),
          nearest_(cells_.size()) {}

    void addFace(const Face& face, const Material& material) {
        // Rows parallel to the shortest edge, under half a cell apart, leave no gap for the flood.
        const auto lengthOpposite = [&](int i) {
            return glm::distance(face.corners[(i + 1) % 3].position, face.corners[(i + 2) % 3].position) /
                   step_;
        };
        const int apex = std::ranges::min({0, 1, 2}, {}, lengthOpposite);
        const int rows = 1 + static_cast<int>(2.2F * std::max(lengthOpposite((apex + 1) % 3),
                                                              lengthOpposite((apex + 2) % 3)));
        for (int row = 0; row <= rows; ++row) {
            const float down = static_cast<float>(row) / static_cast<float>(rows);
            const int columns = 1 + static_cast<int>(2.2F * down * lengthOpposite(apex));
            for (int column = 0; column <= columns; ++column) {
                glm::vec3 weights(1 - down);
                weights[(apex + 1) % 3] = down * static_cast<float>(column) / static_cast<float>(columns);
                weights[(apex + 2) % 3] = down - weights[(apex + 1) % 3];
                Corner point = cornerAt(face, weights);
                point.color = colorAt(material, point);
                if (material.layer == Layer::Opaque || point.color.a > 0) addPoint(point);
            }
        }
    }

    void floodOutside() {
        std::vector<glm::ivec3> pending{{0, 0, 0}};
        while (!pending.empty()) {
            const glm::ivec3 at = pending.back();
            pending.pop_back();
            if (glm::any(glm::lessThan(at, glm::ivec3(0))) || glm::any(glm::greaterThanEqual(at, size_)) ||
                cells_[indexOf(at)] != Cell::Inside)
                continue;
            cells_[indexOf(at)] = Cell::Outside;
            for (int side = 0; side < 6; ++side) pending.emplace_back(at)[side / 2] += side % 2 * 2 - 1;
        }
    }

    /// Two triangles for each wall between the surface and the outside.
    [[nodiscard]] std::vector<Face> walls() const {
        std::vector<Face> faces;
        for (int cell = 0; cell < std::ssize(cells_); ++cell) {
            for (int side = 0; side < 6 && cells_[cell] == Cell::Surface; ++side) {
                const int axis = side / 2;
                const bool high = side % 2 == 1;
                if (cells_[high ? cell + strides_[axis] : cell - strides_[axis]] != Cell::Outside) continue;
                const int first = high ? cell + strides_[axis] : cell;
                const int u = strides_[(axis + (high ? 1 : 2)) % 3];
                const int v = strides_[(axis + (high ? 2 : 1)) % 3];
                faces.push_back({{cornerOf(first), cornerOf(first + u), cornerOf(first + u + v)}});
                faces.push_back({{cornerOf(first), cornerOf(first + u + v), cornerOf(first + v)}});
            }
        }
        return faces;
    }

private:
    struct Nearest {
        float distance2 = HUGE_VALF;
        Corner point;
    };

    [[nodiscard]] int indexOf(glm::ivec3 at) const { return at.x + at.y * strides_.y + at.z * strides_.z; }

    void addPoint(const Corner& point) {
        const glm::vec3 at = (point.position - origin_) / step_;
        cells_[indexOf(at)] = Cell::Surface;
        for (int i = 0; i < 8; ++i) {
            const glm::ivec3 corner = glm::ivec3(at) + glm::ivec3(i % 2, i / 2 % 2, i / 4);
            const glm::vec3 away = at - glm::vec3(corner);
            Nearest& nearest = nearest_[indexOf(corner)];
            if (glm::dot(away, away) < nearest.distance2) nearest = {glm::dot(away, away), point};
        }
    }

    /// A trace of the lattice is left, to keep corners with the same nearest point apart.
    [[nodiscard]] Corner cornerOf(int index) const {
        Corner corner = nearest_[index].point;
        const glm::ivec3 at(index % size_.x, index / strides_.y % size_.y, index / strides_.z);
        corner.position = glm::mix(corner.position, origin_ + glm::vec3(at) * step_, 0.04F);
        corner.color.a = 1;
        return corner;
    }

    float step_;
    glm::vec3 origin_;
    glm::ivec3 size_;
    glm::ivec3 strides_;
    std::vector<Cell> cells_;
    std::vector<Nearest> nearest_;
};

}  // namespace

Mesh outerHull(const Mesh& mesh, int cellsAcross) {
    if (!std::ranges::all_of(mesh.materials, &Material::hasFixedLook)) return {};
    Lattice lattice(boundsOf(mesh), cellsAcross);
    std::array<float, 3> areaOfShading{};
    for (const Face& face : mesh.faces) {
        lattice.addFace(face, mesh.materials[face.material]);
        areaOfShading[static_cast<std::size_t>(mesh.materials[face.material].shading)] += areaOf(face);
    }
    lattice.floodOutside();
    Mesh hull;
    hull.faces = lattice.walls();
    hull.materials.emplace_back().shading =
        static_cast<Shading>(std::ranges::max_element(areaOfShading) - areaOfShading.begin());
    hull.parts.emplace_back();
    return hull;
}

}  // namespace n64opt::passes
