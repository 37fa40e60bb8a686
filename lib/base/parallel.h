#pragma once

#include <cstddef>
#include <functional>

namespace n64opt {

/// Calls `work` with each number below `count`, on the cores that are free, starting them in rising order. It
/// may be nested. The first exception is rethrown.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same for work that is too short to hand out one number at a time.
void parallelForChunks(std::size_t count, const std::function<void(std::size_t)>& work);

/// For the rest of the program. Otherwise there is one for each core.
void limitThreads(int threads);

}  // namespace n64opt
