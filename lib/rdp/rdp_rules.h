// The rules of the RDP that no picture shows: syncs, hazards and the states that hang it.
#pragma once

#include "lib/rdp/primitive.h"
#include "lib/rdp/problems.h"
#include "lib/rdp/rdp_state.h"

namespace n64opt::rdp {

/// What earlier primitives may still be using. A longer sync covers the shorter ones.
class SyncTracker {
public:
    explicit SyncTracker(ProblemLog& problems) : problems_(problems) {}

    void drew(unsigned tilesUsed) {
        pipe_ = true;
        tiles_ |= tilesUsed;
        tmem_ = tmem_ || tilesUsed != 0;
    }
    void loadSync() { tmem_ = false; }
    void tileSync() {
        loadSync();
        tiles_ = 0;
    }
    void pipeSync() {
        tileSync();
        pipe_ = false;
    }

    void changingPipeline();
    void changingTile(unsigned tile);
    void loadingTmem();

private:
    ProblemLog& problems_;
    bool pipe_ = false;
    bool tmem_ = false;
    unsigned tiles_ = 0;
};

/// The tiles that a primitive can sample, as a mask.
[[nodiscard]] unsigned tilesUsed(const RdpState& state, const Carries& carries);

/// Reports whatever is wrong with drawing such a primitive in this state.
void checkDrawing(const RdpState& state, const Carries& carries, ProblemLog& problems);

/// Reports a LoadBlock of `words` words whose row step loses count of the rows.
void checkRowStep(unsigned rowStep, unsigned words, ProblemLog& problems);

}  // namespace n64opt::rdp
