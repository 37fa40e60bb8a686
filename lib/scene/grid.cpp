#include "lib/scene/grid.h"

#include <cmath>

namespace n64opt {

glm::dmat4 gridToModel(const Grid& grid) {
    glm::dmat4 matrix(std::ldexp(1.0, -grid.precision));
    matrix[3] = glm::dvec4(grid.origin, 1);
    return matrix;
}

glm::vec3 gridSteps(glm::vec3 position, const Grid& grid) {
    // Adding zero turns -0 into 0, so that equal positions have equal bytes.
    return glm::floor((position - grid.origin) * std::ldexp(1.0F, grid.precision) + 0.5F) + 0.0F;
}

glm::vec3 snapToGrid(glm::vec3 position, const Grid& grid) {
    return gridSteps(position, grid) * std::ldexp(1.0F, -grid.precision) + grid.origin;
}

}  // namespace n64opt
