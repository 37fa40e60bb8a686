// What a file holds, before it is known what it will be built as.
#pragma once

#include <optional>
#include <vector>

#include "lib/scene/level.h"
#include "lib/scene/rig.h"

namespace n64opt {

/// What a map has besides its faces.
struct MapSource {
    float metre = 1;  ///< In the map's units.
    std::vector<Viewpoint> viewpoints;
    std::vector<Entity> entities;
    Mesh sky;
    MapData data;
};

/// With Y up, in its rest pose, and in metres, or in the file's units where it does not say.
struct Source {
    Mesh mesh;
    std::optional<Rig> rig;
    std::vector<Light> lights;
    glm::dmat4 sourceToModel{1};  ///< From the file's own units and axes.
    std::optional<MapSource> map;
};

}  // namespace n64opt
