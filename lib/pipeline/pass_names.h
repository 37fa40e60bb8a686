#pragma once

#include <string_view>
#include <vector>

namespace n64opt::pipeline {

/// The passes of all the tables that `--disable` can turn off, each once.
[[nodiscard]] std::vector<std::string_view> optionalPasses();

}  // namespace n64opt::pipeline
