// What to draw of an artifact, and from where.
#pragma once

#include <optional>
#include <variant>

#include "lib/image/image.h"
#include "lib/scene/camera.h"
#include "lib/scene/rig.h"

namespace n64opt::targets {

/// Few models have this colour, so holes and outlines show against it.
inline constexpr Rgba kBackground{255, 0, 255, 255};
/// What a game would clear the screen to.
inline constexpr Rgba kLevelBackground{0, 0, 0, 255};

struct FrameSetup {
    Camera camera;
    /// A smaller frame is the middle of the screen, at the same scale.
    int width = kScreenWidth;
    int height = kScreenHeight;
    Rgba background = kBackground;
    bool measureAll = false;  ///< The figures are the whole frame's, not only the asset's.

    /// The same view, filling a screen of another resolution.
    [[nodiscard]] FrameSetup onScreenOf(glm::ivec2 size) const;
};

/// One of some poses, counted round and round. They must outlive it.
struct SamplePose {
    const Poses* poses = nullptr;
    std::size_t index = 0;
};

/// One of the artifact's clips, so many seconds in.
struct ClipMoment {
    std::size_t clip = 0;
    double seconds = 0;
};

struct AtRest {};
using Pose = std::variant<AtRest, SamplePose, ClipMoment>;

/// A level that is drawn as a model is drawn whole, with no runtime.
struct ModelView {
    FrameSetup setup;
    std::optional<std::size_t> lod = {};  ///< Otherwise the runtime picks one.
    Pose pose = {};
};

/// The figures of its frame are those of the whole frame, with the clears.
struct LevelView {
    Camera camera;
    Rgba background = kLevelBackground;
    glm::ivec2 screen{kScreenWidth, kScreenHeight};
    bool culling = true;      ///< Otherwise the blocks that the runtime leaves out are drawn after the rest.
    bool fullDetail = false;  ///< No block is drawn with fewer faces.
};

}  // namespace n64opt::targets
