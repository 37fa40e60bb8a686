#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace n64opt::pipeline {

struct Step {
    std::string_view name;
    std::optional<double> done = {};  ///< Of the whole asset, from 0 to 1, where that is known.
};

/// Is told of each step as it begins.
using Progress = std::function<void(const Step&)>;

}  // namespace n64opt::pipeline
