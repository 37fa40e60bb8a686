// An asset that is seen from outside.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/base/bytes.h"
#include "lib/scene/rig.h"
#include "lib/scene/scene.h"

namespace n64opt {

/// A coarser version of a model's mesh.
struct Lod {
    Mesh mesh;
    double maxPixels = 0;  ///< The most that the model's diagonal may span on screen while it is used.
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

/// Pictures of a model, of which only the one that faces the camera is drawn.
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

/// How far in front of the game's camera a box's diagonal spans so many pixels.
[[nodiscard]] double distanceFor(double pixels, const Box& bounds, const GameCamera& camera);

/// A clip as its target plays it.
struct PackedClip {
    std::string name;
    double seconds = 0;
    Bytes bytes;  ///< In the format that the settings chose.
    std::size_t bytesAsKeys = 0;
    std::size_t bytesAsFrames = 0;
    double keyError = 0;  ///< The farthest that the runtime puts a point from where the source's keys do.
};

/// What a model that moves has. Errors are shares of the model's diagonal.
struct Motion {
    Rig rig;
    Box bounds;              ///< Of the rest pose and every clip.
    std::vector<Box> boxes;  ///< Around the corners of each of the rig's matrices, at rest.
    std::size_t sourceNodes = 0;
    double meanSkinError = 0;
    double mostSkinError = 0;
    std::vector<PackedClip> clips;
};

struct Model : Scene {
    std::vector<Mesh> artistLods;  ///< From the finest down, until passes make them `lods`.
    std::vector<Lod> lods;         ///< From the finest down.
    std::optional<Impostor> impostor;
    std::optional<GameCamera> camera;  ///< With one, the model gets the means to choose among its LODs.
    std::optional<Motion> motion;

    /// LOD 0 is the full mesh, and the impostor comes after the last of `lods`.
    [[nodiscard]] const Mesh& meshAt(std::size_t lod) const;
    [[nodiscard]] Mesh& meshAt(std::size_t lod);
    [[nodiscard]] bool isImpostor(std::size_t lod) const { return lod > lods.size(); }
    /// The LOD, short of the impostor, that is drawn at a size.
    [[nodiscard]] std::size_t lodAt(double pixels) const;
    /// The full mesh, then each LOD's, then the impostor's.
    [[nodiscard]] std::vector<Mesh*> meshes();
};

}  // namespace n64opt
