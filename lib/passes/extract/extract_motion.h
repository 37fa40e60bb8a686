#pragma once

#include <optional>

#include "lib/base/diagnostics.h"
#include "lib/scene/model.h"

namespace n64opt::passes {

struct MotionOptions {
    std::optional<std::vector<std::string>> clips;  ///< Those to keep. Otherwise all.
    std::vector<std::string> movable = {};          ///< Nodes for the game to move, or to hold things by.
    ClipFormat format = ClipFormat::Keys;
    double tolerance = 0.0025;  ///< Of keys, as a share of the diagonal: half a pixel at the quoted size.
};

/// Brings a rig, as it was read, to the bones and clips that are wanted, and to game units. The mesh is still
/// in the file's units, and its corners are given their matrices. Empty if nothing is left to move.
[[nodiscard]] std::optional<Motion> extractMotion(Mesh& mesh, Rig source, const MotionOptions& options,
                                                  double scale, Diagnostics& diagnostics);

}  // namespace n64opt::passes
