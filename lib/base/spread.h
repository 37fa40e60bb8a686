#pragma once

#include <vector>

namespace n64opt {

/// How some times are spread.
struct Spread {
    double mean = 0;
    double median = 0;
    double slow = 0;  ///< The 95th percentile.
    double worst = 0;
};

/// There must be at least one.
[[nodiscard]] Spread spreadOf(std::vector<double> times);

}  // namespace n64opt
