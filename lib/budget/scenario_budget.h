// A scenario's frame rate and memory, and the price of each of the programmer's choices.
#pragma once

#include "lib/budget/game.h"
#include "lib/budget/summary.h"

namespace n64opt::budget {

struct FrameTime;
struct ScenarioAssets;

/// Times are simulated milliseconds, and means over the scenario's views.
struct ScenarioRate {
    double rate = 0;      ///< Frames a second, with each view lasting as many frames.
    double slowRate = 0;  ///< That 95% of the views reach.
    double delay = 0;
    double cpu = 0;
    double rsp = 0;
    double rdp = 0;
    double rcp = 0;
};

struct PricedChoice {
    std::string topic;
    std::string option;
    bool current = false;
    ScenarioRate result;
    std::int64_t moreBytes = 0;
};

struct ScenarioLoad {
    std::string name;
    int count = 1;
    double rsp = 0;
    double rdp = 0;
};

struct ScenarioBudget {
    ScenarioRate now;
    std::string limit;  ///< "CPU", "RSP" or "RDP": the busiest.
    bool waitsForSync =
        false;  ///< Or for the other processor: buffering costs it a tenth of its rate or more.
    double audioShare = 0;
    std::vector<ScenarioLoad> loads;
    std::vector<Share> memory;  ///< In bytes.
    std::vector<PricedChoice> choices;

    [[nodiscard]] double bytes() const;
};

[[nodiscard]] ScenarioRate rateOf(std::span<const FrameTime> frames, const Game& game);

[[nodiscard]] ScenarioBudget budgetOf(const ScenarioAssets& assets, const Game& game);

}  // namespace n64opt::budget
