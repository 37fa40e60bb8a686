#pragma once

#include <optional>

#include "lib/rdp/handover.h"
#include "lib/rdp/simulation.h"

namespace n64opt::rdp {

/// Where both processors book their work.
class Meter {
public:
    explicit Meter(const Options& options);

    Figures figures;

    void rsp(RspWork work, int cycles) {
        figures.rsp.computeCycles += cycles;
        figures.rsp.byWork[static_cast<std::size_t>(work)] += cycles;
    }
    void rdp(RdpWork work, double cycles) {
        figures.rdp.cycles += cycles;
        figures.rdp.byWork[static_cast<std::size_t>(work)] += cycles;
    }

    /// The RDP may start on all that was booked since the last call, which makes `bytes` of commands.
    void handOver(std::uint32_t bytes);

    /// A command draws, or changes what later ones draw with. Together they delimit the batches.
    void drawing(std::uint32_t address);
    void changingState();

    /// Forgets everything so far.
    void restart();
    /// Nothing from here on counts.
    void stop(std::uint32_t unsentBytes);
    [[nodiscard]] Figures take();

private:
    void closeBatch();

    const Options& options_;
    Handover handover_;
    double rdpCyclesSent_ = 0;
    BatchCost bookedInBatches_;
    std::optional<std::uint32_t> batchAddress_;
    std::optional<Figures> stopped_;
};

}  // namespace n64opt::rdp
