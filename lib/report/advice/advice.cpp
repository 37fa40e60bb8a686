#include "lib/report/advice/advice.h"

#include <algorithm>

namespace n64opt::report {

std::vector<Advice> ranked(std::vector<Advice> advice) {
    std::erase_if(advice, [](const Advice& one) { return one.share < kWorthwhileShare; });
    std::ranges::stable_sort(advice, std::greater{},
                             [](const Advice& one) { return std::pair(one.ofTime, one.share); });
    return advice;
}

}  // namespace n64opt::report
