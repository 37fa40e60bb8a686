// What an artist could change.
#pragma once

#include <string>
#include <vector>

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

}  // namespace n64opt::report
