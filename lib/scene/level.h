// An asset that is seen from within: a place in a game.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/scene/cells.h"
#include "lib/scene/scene.h"

namespace n64opt {

/// A place to look from, towards the horizon.
struct Viewpoint {
    glm::vec3 eye{};
    float angle = 0;  ///< In degrees, from +X towards -Z.
};

/// Something that a map places for the game: a spawn point, an item, a door.
struct Entity {
    std::vector<std::pair<std::string, std::string>> keys;
    std::string className;
    glm::vec3 origin{};
    float angle = 0;
    int mover = 0;  ///< As `Part::mover`, if it has faces.
    bool spawn = false;
};

/// A flat, convex quad that hides what lies behind it.
struct Occluder {
    std::array<glm::vec3, 4> corners;  ///< Counter-clockwise from the front.
    bool twoSided = true;
};

[[nodiscard]] inline glm::vec3 areaVector(const Occluder& occluder) {
    return glm::cross(occluder.corners[2] - occluder.corners[0], occluder.corners[3] - occluder.corners[1]);
}

/// The order in which blocks are kept.
enum class BlockKind : std::uint8_t {
    Window,  ///< Draws nothing, and tells where the sky shows.
    Mask,    ///< A window's faces, which keep out what lies behind them.
    Opaque,
    Translucent,
};

/// Faces of one material that are culled and drawn together.
struct Block {
    std::vector<std::uint32_t> faces;
    Box bounds;
    BlockKind kind = BlockKind::Opaque;
    std::vector<Face> distant = {};  ///< Fewer faces to draw in their place...
    float distantError = 0;          ///< ...once this length is under a pixel.
};

/// The mean error of baked light over the surface, as a share of the mean light.
struct LightError {
    double atCorners = 0;  ///< If each corner only took the light at its own point.
    double baked = 0;
    std::size_t trianglesAdded = 0;
};

/// The sky is a cube around the origin, this far to each side.
inline constexpr float kSkyReach = 1024;

/// What a map's compiler worked out, for our passes to start from.
struct MapData {
    /// Faces in the same places and parts as the scene's, which show the light on them.
    Mesh light;
    /// What a player cannot pass through.
    Mesh solid;
    /// Of cells, by cells. With no sets, each sees all.
    VisibleSets clusters;
    /// Places where a player's eye can be.
    std::vector<glm::vec3> reachable;
};

struct Level : Scene {
    float metre = 1;                    ///< In the scene's units.
    std::vector<Viewpoint> viewpoints;  ///< Of the standard views.
    std::vector<glm::vec3> floors;      ///< Eyes of people who stand all over it, in no order.
    std::vector<Entity> entities;
    Mesh sky;  ///< One part for each tile.
    std::vector<Occluder> occluders;
    std::vector<Block> blocks;  ///< By kind, then in the order of drawing. Movers have none.
    VisibleSets visible;        ///< Of blocks.
    /// For each cell, or for none: opaque blocks of its set to draw first, in this order and with no Z test.
    std::vector<std::vector<std::uint32_t>> painted;
    std::vector<float>
        bands;  ///< Opaque blocks within each of these distances are drawn before those beyond.
    int clipRatio = 2;
    int blockOccluders = 3;  ///< The most that the processor has time to test each block against.
    std::optional<LightError> lightError;
    std::optional<MapData> map;  ///< If it was a map, until passes have cut its cells.

    /// The near plane that it is meant for.
    [[nodiscard]] float nearPlane() const { return metre / 4; }
    /// Its own mesh and the sky's.
    [[nodiscard]] std::vector<Mesh*> meshes() { return {&mesh, &sky}; }
};

}  // namespace n64opt
