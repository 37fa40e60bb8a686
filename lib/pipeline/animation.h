#pragma once

#include "lib/base/bytes.h"
#include "lib/base/diagnostics.h"
#include "lib/pipeline/settings.h"

namespace n64opt::pipeline {

struct BuiltClip {
    std::string name;
    double seconds = 0;
    Bytes bytes;  ///< In the format that the settings chose.
    std::size_t bytesAsKeys = 0;
    std::size_t bytesAsFrames = 0;
    double keyError = 0;  ///< The farthest that the runtime puts a point from where the source's keys do.
};

/// Errors are shares of the model's diagonal.
struct Animation {
    std::size_t sourceNodes = 0;
    double meanSkinError = 0;
    double mostSkinError = 0;
    std::vector<Box> boxes;  ///< As `passes::boxesOfMatrices`, in game units.
    std::vector<BuiltClip> clips;
};

/// Brings the rig of a scene, as it was read, to game units and to the bones and clips that the settings
/// keep. If nothing is left to move, the scene loses its rig.
[[nodiscard]] std::optional<Animation> prepareRig(Scene& scene, const Settings& settings,
                                                  Diagnostics& diagnostics);

/// Once the scene's mesh has its grid.
void buildClips(Animation& animation, const Scene& scene, const Rig& rig, const Settings& settings);

}  // namespace n64opt::pipeline
