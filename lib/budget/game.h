// The game around the assets. Times are in milliseconds.
#pragma once

#include <string>
#include <vector>

#include "lib/budget/pacing.h"
#include "lib/rdp/simulation.h"

namespace n64opt::budget {

struct Audio {
    int voices = 0;
    int sampleRate = 32000;
    bool adpcm = true;
    bool resampling = true;
    int effects = 0;

    // RSP clocks for each sample put out. A voice's three add up to the vendor's rule of 1% of the RSP at
    // 44.1 kHz. How they divide, and the rest, are estimates.
    double mixCycles = 4;
    double resampleCycles = 6;
    double adpcmCycles = 4;
    double effectCycles = 30;
    double setupCycles = 10;
    int heapBytes = 200 << 10;

    /// Of the RSP's time.
    [[nodiscard]] double share() const {
        if (voices == 0) return 0;
        const double voice = mixCycles + (resampling ? resampleCycles : 0) + (adpcm ? adpcmCycles : 0);
        return (voices * voice + effects * effectCycles + setupCycles) * sampleRate /
               (1000 * kCyclesPerMillisecond);
    }
};

struct Game {
    double frameRate = 30;
    int width = 320;
    int height = 240;
    int megabytes = kBaseMegabytes;
    double cpu = 8;  ///< For each frame, without the runtime's work on a level.
    int codeBytes = 1 << 20;
    int displayListBytes = 32 << 10;
    Buffering buffering;
    rdp::Output output = rdp::Output::Fifo;
    int fifoBytes = 64 << 10;
    Audio audio;
};

/// A typical moment of the game.
struct Scenario {
    struct Group {
        std::string asset;
        int count = 1;
        double metres = 5;
    };
    std::string name;
    std::string level;  ///< Empty for none.
    std::vector<Group> groups;
};

}  // namespace n64opt::budget
