#include "lib/judge/breakdown.h"

#include <algorithm>
#include <map>

namespace n64opt::judge {

Breakdown breakdownOf(const targets::Frame& frame, rdp::Options options) {
    options.picture = false;
    options.breakdown = true;
    rdp::Result result = frame.simulate(options);

    std::map<std::string, rdp::BatchCost> totals;
    for (const rdp::BatchCost& batch : result.figures.batches) {
        rdp::BatchCost& total = totals[frame.materialAt(batch.address)];
        total.address = batch.address;
        total.rspCycles += batch.rspCycles;
        total.rdpCycles += batch.rdpCycles;
        total.triangles += batch.triangles;
        total.pixels += batch.pixels;
    }
    Breakdown breakdown{
        std::move(result.figures), std::move(result.problems), {totals.begin(), totals.end()}};
    std::ranges::stable_sort(breakdown.materials, std::greater{}, [](const auto& entry) {
        return std::max(static_cast<double>(entry.second.rspCycles), entry.second.rdpCycles);
    });
    return breakdown;
}

}  // namespace n64opt::judge
