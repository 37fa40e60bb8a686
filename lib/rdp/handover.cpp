#include "lib/rdp/handover.h"

#include <algorithm>

namespace n64opt::rdp {

constexpr std::uint32_t kXbusBytes = 1024;

Handover::Handover(Output output, std::uint32_t fifoBytes)
    : output_(output), capacity_(output == Output::Xbus ? kXbusBytes : fifoBytes) {}

void Handover::send(double rspCycles, std::uint32_t bytes, double rdpCycles) {
    if (output_ == Output::Dram) {
        rdpFreeAt_ += rdpCycles;  // Counted from the end of the RSP's work.
        return;
    }
    while (!queue_.empty() && queuedBytes_ + bytes > capacity_) {
        rspWaiting_ = std::max(rspWaiting_, queue_.front().doneAt - rspCycles);
        queuedBytes_ -= queue_.front().bytes;
        queue_.pop_front();
    }
    rdpFreeAt_ = std::max(rdpFreeAt_, rspCycles + rspWaiting_) + rdpCycles;
    queue_.push_back({bytes, rdpFreeAt_});
    queuedBytes_ += bytes;
}

double Handover::finish(double rspCycles) const {
    return output_ == Output::Dram ? rspCycles + rdpFreeAt_ : std::max(rspCycles + rspWaiting_, rdpFreeAt_);
}

}  // namespace n64opt::rdp
