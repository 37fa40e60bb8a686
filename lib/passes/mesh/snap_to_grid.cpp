#include "lib/passes/mesh/snap_to_grid.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/scene/geometry.h"
#include "lib/scene/grid.h"

namespace n64opt::passes {
namespace {

constexpr float kLargestStep = 32766;
/// The RSP places a vertex to a quarter of a pixel; an error of half a step stays well within that.
constexpr double kStepsPerPixel = 4;
/// A matrix has 16 bits of fraction and 15 whole ones, and the game's own matrix needs some of each.
constexpr int kFinestPrecision = 15;
constexpr int kCoarsestPrecision = -14;

bool fits(const Box& box, const Grid& grid) {
    const glm::vec3 reach = glm::max(glm::abs(gridSteps(box.low, grid)), glm::abs(gridSteps(box.high, grid)));
    return std::max({reach.x, reach.y, reach.z}) <= kLargestStep;
}

bool liesOn(const Mesh& mesh, const Grid& grid, float slack) {
    return std::ranges::all_of(mesh.faces, [&](const Face& face) {
        return std::ranges::all_of(face.corners, [&](const Corner& c) {
            return glm::distance(c.position, n64opt::snapToGrid(c.position, grid)) <= slack;
        });
    });
}

}  // namespace

Grid chooseGrid(const Mesh& mesh, double pixels) {
    const Box box = boundsOf(mesh);
    const double diagonal = glm::length(glm::dvec3(box.size()));
    const double wanted = pixels * kStepsPerPixel / diagonal;
    if (fits(box, {}) && (wanted <= 1 || liesOn(mesh, {}, static_cast<float>(0.25 / wanted)))) return {};

    // Once there is a matrix, two more bits cost nothing.
    return fitGrid(box, std::ceil(std::log2(wanted)) + 2, pixels);
}

Grid fitGrid(const Box& box, double precision, double pixels) {
    const double diagonal = glm::length(glm::dvec3(box.size()));
    Grid grid{static_cast<int>(std::clamp(precision, 0.0, double{kFinestPrecision})), {}};
    const glm::vec3 center = glm::round(box.center());
    if (!fits(box, grid) && glm::all(glm::lessThan(glm::abs(center), glm::vec3(kLargestStep))))
        grid.origin = center;
    while (!fits(box, grid) && grid.precision > kCoarsestPrecision) --grid.precision;

    const double steps = std::ldexp(diagonal, grid.precision);
    if (!fits(box, grid))
        throw Error(fmt::format(
            "is {:.3g} game units across, more than the console can hold; use a smaller --scale", diagonal));
    if (steps < pixels && grid.precision == kFinestPrecision) {
        throw Error(fmt::format("is only {:.3g} game units across; use a larger --scale", diagonal));
    }
    if (steps < pixels) {
        throw Error(
            fmt::format("is {:.3g} game units across and {:.3g} from its origin, too far for 16-bit "
                        "vertices; move it to the origin or use a smaller --scale",
                        diagonal, glm::length(glm::dvec3(box.center()))));
    }
    return grid;
}

void snapToGrid(Mesh& mesh) {
    for (Face& face : mesh.faces) {
        for (Corner& corner : face.corners) corner.position = n64opt::snapToGrid(corner.position, mesh.grid);
    }
}

}  // namespace n64opt::passes
