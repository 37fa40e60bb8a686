// Points that cover a shape evenly.
#pragma once

#include <glm/glm.hpp>

namespace n64opt {

/// The `index`th of Roberts' R2 sequence in the unit square, every run of which is even.
[[nodiscard]] glm::dvec2 r2Point(unsigned index, double start = 0);

/// Weights of the `index`th of a sequence of points that covers a triangle evenly, however many are taken.
[[nodiscard]] glm::vec3 spreadPoint(unsigned index);

/// The `index`th of `count` directions that cover the sphere evenly.
[[nodiscard]] glm::vec3 spreadDirection(unsigned index, unsigned count);

}  // namespace n64opt
