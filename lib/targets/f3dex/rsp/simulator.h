#pragma once

#include "lib/rdp/simulation.h"
#include "lib/targets/f3dex/rsp/task.h"

namespace n64opt::f3dex {

/// Runs one graphics task. Whatever the bytes are, it returns, and soon: what is wrong with them is in
/// `Result::problems`. Safe to call from several threads at once.
[[nodiscard]] rdp::Result simulate(const Task& task, const rdp::Options& options = {});

}  // namespace n64opt::f3dex
