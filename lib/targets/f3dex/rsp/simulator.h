#pragma once

#include "lib/rdp/simulation.h"

namespace n64opt::rcp {

/// Runs one graphics task. Whatever the bytes are, it returns, and soon: what is wrong with them is in
/// `Result::problems`. Safe to call from several threads at once.
[[nodiscard]] Result simulate(const Task& task, const Options& options = {});

}  // namespace n64opt::rcp
