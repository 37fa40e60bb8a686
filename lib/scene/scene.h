// What an asset is.
#pragma once

#include <optional>

#include "lib/scene/host.h"
#include "lib/scene/level.h"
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

/// A coarser version of a scene's mesh.
struct Lod {
    Mesh mesh;
    double maxPixels = 0;  ///< The most that the scene's diagonal may span on screen while it is used.
};

/// Directions in rows of one pitch each, in degrees.
struct ViewGrid {
    static constexpr double kLowestPitch = -10;
    static constexpr double kHighestPitch = 45;
    int yaws = 0;
    int rows = 0;

    [[nodiscard]] double yawAt(int index) const { return 360.0 * index / yaws; }
    /// Row r runs from r to r + 1.
    [[nodiscard]] double pitchAt(double row) const {
        return kLowestPitch + (kHighestPitch - kLowestPitch) * row / rows;
    }
};

/// Pictures of a scene, of which only the one that faces the camera is drawn.
struct Impostor {
    Mesh mesh;  ///< One part for each view, row by row. Its textures have one size and one palette.
    ViewGrid views;
    double maxPixels = 0;
};

/// The game's projection, which the microcode's depth branch depends on.
struct GameCamera {
    double fieldOfView = 50;  ///< Vertical, in degrees, over 240 pixels.
    double near = 10;
    double far = 30000;
};

struct Scene {
    Mesh mesh;
    std::vector<Lod> lods;  ///< From the finest down.
    std::optional<Impostor> impostor;
    std::optional<GameCamera> camera;  ///< With one, the scene gets the means to choose among its levels.
    std::optional<Rig> rig;
    std::optional<Level> level;
    std::optional<MapData> map;  ///< Until the level is built.
    Host host;
    std::vector<Light> lights;
    Box bounds;                   ///< Of the source, which views are aimed at whatever passes remove.
    Box boundsInMotion;           ///< With a rig: of the rest pose and every clip.
    glm::dmat4 sourceToModel{1};  ///< From the file's own units and axes.
};

}  // namespace n64opt
