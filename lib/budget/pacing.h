// How often frames reach the screen, given how long they take and how they are buffered.
#pragma once

namespace n64opt::budget {

struct Buffering {
    int displayLists = 2;  ///< With two, the CPU writes a frame's list while the RCP draws the last.
    int frames = 2;        ///< With three, the RCP need not wait for the last to be shown.
    double refreshHz = 60;
};

/// In milliseconds.
struct Work {
    double cpu = 0;
    double rcp = 0;
};

/// Means, in milliseconds.
struct Pace {
    double interval = 0;  ///< Between one frame's being shown and the next's.
    double delay = 0;     ///< From the CPU's starting on a frame until it is shown.
};

/// Of a long run of frames that each take this work.
[[nodiscard]] Pace paceOf(Work work, const Buffering& buffering);

}  // namespace n64opt::budget
