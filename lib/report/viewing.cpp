#include "lib/report/viewing.h"

#include <algorithm>

#include <fmt/core.h>

#include "lib/targets/f3dex/simulate/frame.h"
#include "lib/judge/likeness.h"
#include "lib/targets/f3dex/rsp/simulator.h"

namespace n64opt::judge {
namespace {

std::string nameOf(const rcp::Batch& batch, const MaterialNames& names) {
    const auto after = names.upper_bound(gbi::offsetOf(batch.address));
    if (after != names.begin() && gbi::segmentOf(batch.address) == gbi::kAssetSegment)
        return std::prev(after)->second;
    return fmt::format("at 0x{:08X}", batch.address);
}

}  // namespace

ViewReport reportOn(const rcp::Task& task, rcp::Options options, const MaterialNames& names) {
    options.picture = false;
    options.breakdown = true;
    for (const auto& range : names)
        options.batchStarts.push_back(gbi::segmented(gbi::kAssetSegment, range.first));
    rcp::Result result = rcp::simulate(task, options);
    std::map<std::string, rcp::Batch> totals;
    for (const rcp::Batch& batch : result.figures.batches) {
        rcp::Batch& total = totals[nameOf(batch, names)];
        total = {batch.address, total.rspCycles + batch.rspCycles, total.rdpCycles + batch.rdpCycles,
                 total.triangles + batch.triangles, total.pixels + batch.pixels};
    }
    ViewReport report{std::nullopt,
                      0,
                      std::move(result.figures),
                      std::move(result.problems),
                      {totals.begin(), totals.end()}};
    std::ranges::stable_sort(report.materials, std::greater{}, [](const auto& entry) {
        return std::max(static_cast<double>(entry.second.rspCycles), entry.second.rdpCycles);
    });
    return report;
}

Image pictureOf(const rcp::Task& task, rcp::Options options, int supersample) {
    options.magnify = supersample;
    const Image picture = boxFilter(rcp::simulate(task, options).picture, supersample);
    return picture.pixels.empty() ? Image(kScreenWidth, kScreenHeight, {0, 0, 0, 255}) : picture;
}

Image overdrawOf(const rcp::Task& task, rcp::Options options) {
    constexpr std::array<Rgba, 7> kHeat{{{0, 0, 0, 255},
                                         {40, 70, 200, 255},
                                         {30, 170, 110, 255},
                                         {230, 220, 50, 255},
                                         {245, 140, 30, 255},
                                         {220, 40, 40, 255},
                                         {255, 255, 255, 255}}};
    options.overdraw = true;
    rcp::Result result = rcp::simulate(task, options);
    std::ranges::transform(result.overdraw, result.picture.pixels.begin(),
                           [&](std::size_t count) { return kHeat[std::min(count, kHeat.size() - 1)]; });
    return result.picture.pixels.empty() ? Image(kScreenWidth, kScreenHeight, kHeat[0]) : result.picture;
}

Rgba unusedBackground(const std::function<Image(Rgba background)>& draw) {
    constexpr std::array<Rgba, 6> kCandidates{{kBackground,
                                               {0, 255, 0, 255},
                                               {0, 255, 255, 255},
                                               {0, 0, 255, 255},
                                               {255, 0, 132, 255},
                                               {132, 0, 255, 255}}};
    const auto pixelsNear = [&](Rgba candidate) {
        const Image picture = draw(candidate == kCandidates[0] ? kCandidates[1] : kCandidates[0]);
        return std::ranges::count_if(picture.pixels, [&](Rgba pixel) {
            return std::ranges::all_of(std::array{0, 1, 2}, [&](int c) {
                return std::abs(pixel[c] - candidate[c]) <= kChannelTolerance;
            });
        });
    };
    return pixelsNear(kBackground) == 0 ? kBackground : std::ranges::min(kCandidates, {}, pixelsNear);
}

}  // namespace n64opt::judge
