#pragma once

#include <cstdint>
#include <deque>

#include "lib/rdp/simulation.h"

namespace n64opt::rdp {

/// The queue between the two processors, and when each has to wait for the other.
class Handover {
public:
    Handover(Output output, std::uint32_t fifoBytes);

    /// After `rspCycles` of its own work, the RSP hands over `bytes` that take the RDP `rdpCycles`.
    void send(double rspCycles, std::uint32_t bytes, double rdpCycles);

    /// When both processors have finished, if the RSP has `rspCycles` of work in all.
    [[nodiscard]] double finish(double rspCycles) const;
    [[nodiscard]] double rspWaiting() const { return rspWaiting_; }

private:
    struct Queued {
        std::uint32_t bytes;
        double doneAt;
    };

    Output output_;
    std::uint32_t capacity_;
    std::deque<Queued> queue_;
    std::uint32_t queuedBytes_ = 0;
    double rspWaiting_ = 0;
    double rdpFreeAt_ = 0;
};

}  // namespace n64opt::rdp
