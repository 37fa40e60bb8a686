#include "lib/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <optional>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace n64opt {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count == 1) return work(0);
    // Isolation keeps a thread that waits for this loop from starting a whole other asset in the meantime.
    std::atomic<std::size_t> next = 0;
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(
            std::size_t{0}, count, [&](std::size_t /*turn*/) { work(next++); }, tbb::simple_partitioner());
    });
}

void parallelForChunks(std::size_t count, const std::function<void(std::size_t)>& work) {
    constexpr std::size_t kChunk = 64;
    parallelFor((count + kChunk - 1) / kChunk, [&](std::size_t chunk) {
        for (std::size_t i = chunk * kChunk; i < std::min((chunk + 1) * kChunk, count); ++i) work(i);
    });
}

void limitThreads(int threads) {
    static std::optional<tbb::global_control> limit;
    limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
}

}  // namespace n64opt
