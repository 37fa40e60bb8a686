#include "lib/passes/mesh/keep_instances.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <glm/matrix.hpp>

#include "lib/scene/geometry.h"
#include "lib/scene/grid.h"

namespace n64opt::passes {
namespace {

/// A matrix and its commands take 88 bytes, which is what about four triangles do.
constexpr std::size_t kFewestFaces = 6;
/// An enlarged copy shows its original's rounding.
constexpr double kLargestScale = 2;

bool canBeAMatrix(const glm::dmat4& copy, const Grid& grid) {
    const glm::dmat3 turn(copy);
    const double scale = std::cbrt(glm::determinant(turn));
    const glm::dmat3 squares = glm::transpose(turn) * turn / (scale * scale);
    // With its scale taken out, a rotation times its transpose is the identity.
    for (int column = 0; column < 3; ++column) {
        for (int row = 0; row < 3; ++row) {
            if (!(std::abs(squares[column][row] - (column == row ? 1 : 0)) < 1e-3)) return false;
        }
    }
    const glm::vec3 steps = glm::abs(gridSteps(copy * glm::dvec4(grid.origin, 1), grid));
    return scale > 1 / 64.0 && scale <= kLargestScale && std::max({steps.x, steps.y, steps.z}) < 32767;
}

}  // namespace

bool keepInstances(Mesh& mesh) {
    std::vector<std::size_t> faceCounts(mesh.parts.size());
    for (const Face& face : mesh.faces) ++faceCounts[face.part];
    std::map<int, std::vector<std::size_t>> originals;
    std::vector<bool> isCopy(mesh.parts.size());
    for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
        const Part& part = mesh.parts[i];
        if (part.shape < 0 || faceCounts[i] < kFewestFaces) continue;
        for (const std::size_t original : originals[part.shape]) {
            const glm::dmat4 copy = part.placement * glm::inverse(mesh.parts[original].placement);
            if (faceCounts[original] != faceCounts[i] || !canBeAMatrix(copy, mesh.grid)) continue;
            mesh.parts[original].copies.push_back(copy);
            isCopy[i] = true;
            break;
        }
        if (!isCopy[i]) originals[part.shape].push_back(i);
    }
    return std::erase_if(mesh.faces, [&](const Face& face) { return isCopy[face.part]; }) > 0;
}

}  // namespace n64opt::passes
