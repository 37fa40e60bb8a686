// The figures that the docs quote. Each section prints a Markdown table or a few lines.
#pragma once

#include <chrono>
#include <cmath>
#include <vector>

#include "lib/pipeline/asset.h"
#include "lib/pipeline/build.h"
#include "tests/support/reference.h"

namespace n64opt::bench {

void printVertexLoads();
void printAccuracy();
void printExact();
void printPasses();
void printLods();
void printProps();
void printAnimation();
void printSpeed();
void printScenes();
void printMaps();

[[nodiscard]] pipeline::Asset buildFile(const test::Path& path, const pipeline::Settings& settings);

[[nodiscard]] inline double geometricMean(const std::vector<double>& values) {
    double sum = 0;
    for (const double value : values) sum += std::log(value);
    return std::exp(sum / static_cast<double>(values.size()));
}

/// The best of several runs, since other work on the machine only ever adds time.
[[nodiscard]] double secondsFor(int runs, const auto& work) {
    double best = 1e30;
    for (int run = 0; run < runs; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best =
            std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

}  // namespace n64opt::bench
