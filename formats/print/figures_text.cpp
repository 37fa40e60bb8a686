#include <algorithm>

#include <fmt/core.h>

#include "formats/print/figures.h"
#include "lib/base/spread.h"

namespace n64opt::formats {
namespace {

double milliseconds(auto cycles) {
    return static_cast<double>(cycles) / kCyclesPerMillisecond;
}

template <class Names, class Values>
std::string shares(const Names& names, const Values& values, double total) {
    std::string text;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double percent = 100 * static_cast<double>(values[i]) / total;
        if (!(percent >= 0.5)) continue;
        std::string name(names.words[i]);
        std::ranges::replace(name, '_', ' ');
        text += fmt::format("{}{} {:.0f}%", text.empty() ? "" : ", ", name, percent);
    }
    return text;
}

std::string levelViewsAsText(std::span<const report::ViewReport> views) {
    std::vector<const report::ViewReport*> slowest;
    std::vector<double> times;
    for (const report::ViewReport& view : views) {
        slowest.push_back(&view);
        times.push_back(view.figures.frameMilliseconds());
    }
    std::ranges::stable_sort(slowest, std::greater{},
                             [](const auto* view) { return view->figures.frameCycles; });
    slowest.resize(std::min<std::size_t>(slowest.size(), 5));
    const Spread cost = spreadOf(times);
    std::string text = fmt::format(
        "Simulated, over {} views: {:.1f} ms in the median, {:.1f} ms or less in 95%. The slowest:\n"
        "{:>8} {:>7} {:>7} {:>7} {:>9}\n",
        views.size(), cost.median, cost.slow, "frame ms", "RSP ms", "RDP ms", "CPU ms", "triangles");
    for (const report::ViewReport* view : slowest) {
        const rdp::Figures& f = view->figures;
        const auto [eye, target, fieldOfView, work] = view->inLevel.value_or(report::PlaceInLevel{});
        text += fmt::format(
            "{:>8.1f} {:>7.1f} {:>7.1f} {:>7.1f} {:>9}  --eye={:g},{:g},{:g} --target={:g},{:g},{:g} "
            "--fov={:.2f}\n",
            f.frameMilliseconds(), milliseconds(f.rsp.cycles()), milliseconds(f.rdp.cycles),
            work.cpuMilliseconds, f.trianglesSubmitted, eye.x, eye.y, eye.z, target.x, target.y, target.z,
            fieldOfView);
    }
    return text;
}

}  // namespace

std::string figuresAsText(const report::ViewReport& view) {
    const rdp::Figures& f = view.figures;
    const auto rspCycles = static_cast<double>(f.rsp.cycles());
    std::string text = fmt::format("Simulated time {:.3f} ms, limited by the {}\n", f.frameMilliseconds(),
                                   f.rdpLimits() ? "RDP" : "RSP");
    text += fmt::format(
        "RSP  {:.3f} ms busy ({} cycles, {} of them waiting for DMA), {:.3f} ms waiting for the RDP\n     "
        "{}\n",
        milliseconds(rspCycles), f.rsp.cycles(), f.rsp.dmaWaitCycles, milliseconds(f.rsp.waitingCycles),
        shares(rdp::kRspWorkNames, f.rsp.byWork, rspCycles));
    text += fmt::format("RDP  {:.3f} ms busy ({:.0f} cycles), {:.3f} ms waiting for the RSP\n     {}\n",
                        milliseconds(f.rdp.cycles), f.rdp.cycles, milliseconds(f.rdp.waitingCycles),
                        shares(rdp::kRdpWorkNames, f.rdp.byWork, f.rdp.cycles));
    text += fmt::format(
        "{} triangles, {} drawn, {} clipped; {} vertices in {} loads; {} pixels; {} texture loads\n",
        f.trianglesSubmitted, f.trianglesDrawn, f.trianglesClipped, f.verticesLoaded, f.vertexLoads,
        f.rdp.pixels, f.rdp.textureLoads);
    if (const std::optional<report::PlaceInLevel>& level = view.inLevel) {
        text += fmt::format("CPU  about {:.2f} ms: {} boxes tested, {} occluders, {} blocks drawn\n",
                            level->work.cpuMilliseconds, level->work.boxesTested, level->work.occluders,
                            level->work.blocksDrawn);
    }
    text += fmt::format("\n{:<32} {:>9} {:>8} {:>8} {:>8}\n", "material", "triangles", "pixels", "RSP ms",
                        "RDP ms");
    for (const auto& [name, cost] : view.materials) {
        text += fmt::format("{:<32} {:>9} {:>8} {:>8.3f} {:>8.3f}\n", name, cost.triangles, cost.pixels,
                            milliseconds(cost.rspCycles), milliseconds(cost.rdpCycles));
    }
    return text;
}

std::string figuresAsText(std::span<const report::ViewReport> views) {
    if (views[0].inLevel) return levelViewsAsText(views);
    std::string text =
        fmt::format("Simulated, as means over eight directions\n{:>6} {:>5} {:>9} {:>8} {:>8} {:>8}\n",
                    "pixels", "LOD", "triangles", "RSP ms", "RDP ms", "both ms");
    constexpr std::size_t kEach = judge::kStandardDirections.size();
    for (; views.size() >= kEach; views = views.subspan(kEach)) {
        const auto mean = [&](auto figure) {
            double sum = 0;
            for (const report::ViewReport& view : views.first(kEach))
                sum += static_cast<double>(figure(view.figures));
            return sum / kEach;
        };
        using F = const rdp::Figures&;
        text += fmt::format("{:>6} {:>5} {:>9.0f} {:>8.3f} {:>8.3f} {:>8.3f}\n",
                            views[0].orbit.value_or(report::Orbit{}).pixels, views[0].lod,
                            mean([](F f) { return f.trianglesSubmitted; }),
                            milliseconds(mean([](F f) { return f.rsp.cycles(); })),
                            milliseconds(mean([](F f) { return f.rdp.cycles; })),
                            milliseconds(mean([](F f) { return f.frameCycles; })));
    }
    return text;
}

}  // namespace n64opt::formats
