#include "lib/base/spread.h"

#include <algorithm>
#include <numeric>

namespace n64opt {

Spread spreadOf(std::vector<double> times) {
    std::ranges::sort(times);
    // By nearest rank, so that each percentile is one of the times.
    const auto percentile = [&](std::size_t percent) {
        return times[(times.size() * percent + 99) / 100 - 1];
    };
    return {.mean = std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size()),
            .median = percentile(50),
            .slow = percentile(95),
            .worst = times.back()};
}

}  // namespace n64opt
