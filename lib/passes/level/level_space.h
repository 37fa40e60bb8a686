#pragma once

#include "lib/passes/level/camera_space.h"

namespace n64opt::passes {

/// Where the camera can be in a level.
struct LevelSpace {
    /// Unless `thorough`, the cells are the map's own clusters, and there are no `cameras`. A scene that is
    /// not a map is one cluster, with room to fly around it.
    LevelSpace(const Mesh& mesh, std::optional<MapData> source, float metre, bool thorough);
    LevelSpace(const LevelSpace&) = delete;
    LevelSpace& operator=(const LevelSpace&) = delete;
    ~LevelSpace() = default;

    /// One of many places where someone might stand, in no order.
    [[nodiscard]] glm::vec3 floorAt(std::size_t index) const { return floors[index % floors.size()]; }

    Box room;
    std::vector<glm::vec3> floors;
    MapData map;
    CutCells cells;
    std::optional<CameraSpace> cameras;
};

}  // namespace n64opt::passes
