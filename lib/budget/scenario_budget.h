// A scene's frame rate and memory, and the price of each of the programmer's choices.
#pragma once

#include "lib/budget/scenario_frames.h"
#include "lib/budget/summary.h"

namespace n64opt::pipeline {

/// Times are simulated milliseconds, and means over the scene's views.
struct SceneRate {
    double rate = 0;      ///< Frames a second, with each view lasting as many frames.
    double slowRate = 0;  ///< That 95% of the views reach.
    double delay = 0;
    double cpu = 0;
    double rsp = 0;
    double rdp = 0;
    double rcp = 0;
};

struct Choice {
    std::string topic;
    std::string option;
    bool current = false;
    SceneRate result;
    std::int64_t moreBytes = 0;
};

struct SceneLoad {
    std::string name;
    int count = 1;
    double rsp = 0;
    double rdp = 0;
};

struct SceneBudget {
    SceneRate now;
    std::string limit;  ///< "CPU", "RSP" or "RDP": the busiest.
    bool waitsForSync =
        false;  ///< Or for the other processor: buffering costs it a tenth of its rate or more.
    double audioShare = 0;
    std::vector<SceneLoad> loads;
    std::vector<Share> memory;  ///< In bytes.
    std::vector<Choice> choices;

    [[nodiscard]] double bytes() const;
};

[[nodiscard]] SceneRate rateOf(std::span<const FrameTime> frames, const Game& game);

[[nodiscard]] SceneBudget budgetOf(const Stage& stage, const Game& game);

}  // namespace n64opt::pipeline
