// Between game units and the steps of a mesh's grid.
#pragma once

#include "lib/scene/mesh.h"

namespace n64opt {

[[nodiscard]] glm::vec3 snapToGrid(glm::vec3 position, const Grid& grid);
/// From steps to game units.
[[nodiscard]] glm::dmat4 gridToModel(const Grid& grid);
/// In steps from the grid's origin.
[[nodiscard]] glm::vec3 gridSteps(glm::vec3 position, const Grid& grid);

}  // namespace n64opt
