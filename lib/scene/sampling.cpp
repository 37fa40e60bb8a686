#include "lib/scene/sampling.h"

#include <cmath>
#include <numbers>

namespace n64opt {

glm::dvec2 r2Point(unsigned index, double start) {
    // One over the plastic number, and over its square.
    constexpr glm::dvec2 kStep{0.7548776662466927, 0.5698402909980532};
    return glm::fract(start + kStep * static_cast<double>(index));
}

glm::vec3 spreadPoint(unsigned index) {
    // The square is folded along its diagonal. The first point is the middle of the triangle.
    glm::vec2 point = r2Point(index, 1.0 / 3);
    if (point.x + point.y > 1) point = 1.0F - point;
    return {1 - point.x - point.y, point.x, point.y};
}

glm::vec3 spreadDirection(unsigned index, unsigned count) {
    const double height = 1 - (2 * index + 1.0) / count;
    const double radius = std::sqrt(1 - height * height);
    const double angle = 2 * std::numbers::pi * index / std::numbers::phi;
    return {radius * std::sin(angle), height, radius * std::cos(angle)};
}

}  // namespace n64opt
