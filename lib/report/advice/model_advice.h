// What an artist could change, found by trying it in the simulator.
#pragma once

#include "lib/budget/summary.h"

namespace n64opt::report {

struct Advice {
    std::string text;
    double milliseconds = 0;  ///< Saved.
    double bytes = 0;
    double share = 0;  ///< Of the time or, if it saves little of that, of the memory.
    bool ofTime = true;
};

/// Less than this is not worth an artist's hour.
inline constexpr double kWorthwhileShare = 0.04;

/// Those that are worthwhile, by what they save: time first, and then memory.
[[nodiscard]] std::vector<Advice> ranked(std::vector<Advice> advice);

/// For the mesh that is drawn at the budget's size.
[[nodiscard]] std::vector<Advice> adviceForModel(const pipeline::Asset& asset,
                                                 const pipeline::Settings& settings);

}  // namespace n64opt::report
