#include "lib/judge/price.h"

namespace n64opt::judge {
namespace {

/// A pass that keeps the picture is free, so it should be kept even if it helps only the idle processor.
constexpr double kIdleShareForPass = 0.75;
/// A LOD costs memory and a visible switch, so it must mostly help the processor that limits.
constexpr double kIdleShareForLod = 0.25;
/// A vertex's 16 bytes then weigh a tenth as much as loading it, so memory settles only near-ties.
constexpr double kCyclesPerByte = 0.25;

/// A player notices the slow frames more than the mean.
constexpr double kWeightOfSlowFrames = 0.5;
/// The CPU works beside the RCP, so its time settles only near-ties.
constexpr double kWeightOfCpu = 0.125;

double cyclesOf(const Cost& cost, double idleShare) {
    return cost.larger + idleShare * (cost.rsp + cost.rdp - cost.larger);
}

}  // namespace

double priceOf(const Cost& cost, std::size_t bytes) {
    return cyclesOf(cost, kIdleShareForPass) + kCyclesPerByte * static_cast<double>(bytes);
}

double priceInChain(const Cost& cost) {
    return cyclesOf(cost, kIdleShareForLod);
}

double priceOf(const LevelCost& cost) {
    return cost.mean + kWeightOfSlowFrames * cost.slow + kWeightOfCpu * cost.worstCpu;
}

}  // namespace n64opt::judge
