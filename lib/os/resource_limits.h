// Limits that a process puts on itself. Each can be set again, and none goes past a hard limit that it
// inherited.
#pragma once

#include <chrono>
#include <cstdint>

namespace n64opt::os {

/// Allocation fails once the process has grown by this much.
void allowMoreMemory(std::uintmax_t bytes);

/// The process ends, with `Ending::OutOfTime`, once it has computed for this much longer.
void allowMoreProcessorTime(std::chrono::seconds time);

void forbidCoreFiles();

}  // namespace n64opt::os
