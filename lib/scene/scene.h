// What a model and a level have in common.
#pragma once

#include <vector>

#include "lib/scene/bounds.h"
#include "lib/scene/mesh.h"

namespace n64opt {

struct Light {
    enum class Kind : std::uint8_t { Directional, Point, Spot };
    Kind kind = Kind::Directional;
    glm::vec3 color{1};     ///< What a white surface facing it shows; for a point or spot, from `reach` away.
    glm::vec3 direction{};  ///< Towards the light.
    glm::vec3 position{};
    float reach = 0;
    float innerCosine = 1;  ///< Of a spot's cone.
    float outerCosine = 0;
};

/// In game units, with Y up.
struct Scene {
    Mesh mesh;
    std::vector<Light> lights;
    Box bounds;                   ///< Of the source, which views are aimed at whatever passes remove.
    glm::dmat4 sourceToModel{1};  ///< From the file's own units and axes.
};

}  // namespace n64opt
