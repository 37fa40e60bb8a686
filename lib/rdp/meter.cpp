#include "lib/rdp/meter.h"

namespace n64opt::rdp {

Meter::Meter(const Options& options) : options_(options), handover_(options.output, options.fifoBytes) {
    restart();
}

void Meter::handOver(std::uint32_t bytes) {
    const Handed handed{static_cast<double>(figures.rsp.cycles()), bytes,
                        figures.rdp.cycles - rdpCyclesSent_};
    handover_.send(handed.afterRspCycles, bytes, handed.rdpCycles);
    if (options_.handovers) figures.handovers.push_back(handed);
    rdpCyclesSent_ = figures.rdp.cycles;
}

void Meter::drawing(std::uint32_t address) {
    if (!options_.breakdown) return;
    const std::vector<std::uint32_t>& starts = options_.batchStarts;
    if (batchAddress_ &&
        std::ranges::upper_bound(starts, address) != std::ranges::upper_bound(starts, *batchAddress_))
        changingState();
    if (!batchAddress_) batchAddress_ = address;
}

void Meter::changingState() {
    if (!batchAddress_) return;
    figures.batches.push_back({.address = *batchAddress_});
    batchAddress_.reset();
    closeBatch();
}

/// Adds all that is not yet in a batch to the last one.
void Meter::closeBatch() {
    const BatchCost total{0, figures.rsp.cycles(), figures.rdp.cycles, figures.trianglesSubmitted,
                          figures.rdp.pixels};
    BatchCost& last = figures.batches.back();
    last.rspCycles += total.rspCycles - bookedInBatches_.rspCycles;
    last.rdpCycles += total.rdpCycles - bookedInBatches_.rdpCycles;
    last.triangles += total.triangles - bookedInBatches_.triangles;
    last.pixels += total.pixels - bookedInBatches_.pixels;
    bookedInBatches_ = total;
}

void Meter::restart() {
    figures = {};
    figures.byOpcode.resize(options_.breakdown ? 256 : 0);
    handover_ = Handover(options_.output, options_.fifoBytes);
    rdpCyclesSent_ = 0;
    bookedInBatches_ = {};
    batchAddress_.reset();
}

void Meter::stop(std::uint32_t unsentBytes) {
    if (stopped_) return;
    handOver(unsentBytes);
    changingState();
    if (!figures.batches.empty()) closeBatch();
    figures.frameCycles = handover_.finish(static_cast<double>(figures.rsp.cycles()));
    figures.rsp.waitingCycles = static_cast<Count>(handover_.rspWaiting());
    figures.rdp.waitingCycles = std::max(0.0, figures.frameCycles - figures.rdp.cycles);
    stopped_ = figures;
}

Figures Meter::take() {
    stop(0);
    return std::move(stopped_).value_or(Figures{});
}

}  // namespace n64opt::rdp
