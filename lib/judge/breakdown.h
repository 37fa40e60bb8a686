// A frame's costs, by material.
#pragma once

#include <string>
#include <vector>

#include "lib/targets/frame.h"

namespace n64opt::judge {

struct Breakdown {
    rdp::Figures figures;
    std::vector<rdp::Problem> problems;
    std::vector<std::pair<std::string, rdp::BatchCost>> materials;  ///< Costliest first.
};

[[nodiscard]] Breakdown breakdownOf(const targets::Frame& frame, rdp::Options options = {});

}  // namespace n64opt::judge
