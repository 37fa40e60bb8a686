// The frames of a scenario, as the RSP hands them to the RDP.
#pragma once

#include "lib/budget/game.h"
#include "lib/targets/artifact.h"

namespace n64opt::budget {

/// So many of one asset, all in view, and all as far from the camera.
struct Placement {
    std::string name;
    std::shared_ptr<const targets::Artifact> asset;
    int count = 1;
    double distance = 0;  ///< In game units.
    double fieldOfView = kModelFieldOfView;
};

struct ScenarioAssets {
    std::optional<Placement> level;
    std::vector<Placement> models;
};

/// In simulated milliseconds.
struct FrameTime {
    double rsp = 0;  ///< With the time that audio takes from it meanwhile.
    double rdp = 0;
    double rcp = 0;  ///< Until both have finished.
    double runtime = 0;
};

/// The level, from each standard view, and each model, from each standard direction, are simulated once. A
/// frame is then a view's work and its models', passed through one queue.
class ScenarioFrames {
public:
    /// With `antialiasing`, as if all had been built with that.
    ScenarioFrames(const ScenarioAssets& assets, const Game& game,
                   std::optional<Antialiasing> antialiasing = {});

    /// The game may differ from the first in anything but its resolution and its kind of output.
    [[nodiscard]] std::vector<FrameTime> timesIn(const Game& game) const;

    /// The mean RSP and RDP times of the level or the clears, and then of each placement with all its copies.
    [[nodiscard]] std::vector<FrameTime> shares() const;

private:
    struct Piece {
        int count;
        std::vector<rdp::Figures> views;
    };
    std::vector<Piece> pieces_;
    std::vector<double> runtime_;
};

}  // namespace n64opt::budget
