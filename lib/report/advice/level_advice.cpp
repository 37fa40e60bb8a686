#include "lib/report/advice/level_advice.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "lib/budget/reductions.h"

namespace n64opt::report {
namespace {

/// In milliseconds, over all the views.
struct Savings {
    struct OfMaterial {
        double halfThePolygons = 0;
        double halfThePixels = 0;
    };
    double shuttingOutAQuarter = 0;
    std::map<std::string, OfMaterial> materials;
};

/// These are worked out from each thing's share of the slower processor's time, and not simulated again.
Savings savingsIn(const Level& level, std::span<const judge::Breakdown> costs) {
    Savings savings;
    for (const judge::Breakdown& cost : costs) {
        const auto rsp = static_cast<double>(cost.figures.rsp.cycles());
        const double rdp = cost.figures.rdp.cycles;
        const auto savedBy = [&](double ofRsp, double ofRdp) {
            return (std::max(rsp, rdp) - std::max(rsp - ofRsp, rdp - ofRdp)) / kCyclesPerMillisecond /
                   static_cast<double>(costs.size());
        };
        // The screen must still be filled once.
        const double spare = std::max(
            0.0, 1 - kScreenWidth * kScreenHeight / (static_cast<double>(cost.figures.rdp.pixels) + 1));
        const double drawing = rdp - cost.figures.rdp.byWork[static_cast<std::size_t>(rdp::RdpWork::Fills)];
        savings.shuttingOutAQuarter += savedBy(rsp / 4, drawing * spare / 4);
        for (const auto& [name, batch] : cost.materials) {
            if (materialNamed(level, name) == nullptr) continue;
            savings.materials[name].halfThePolygons += savedBy(static_cast<double>(batch.rspCycles) / 2, 0);
            savings.materials[name].halfThePixels += savedBy(0, batch.rdpCycles / 2);
        }
    }
    return savings;
}

}  // namespace

const Material* materialNamed(const Level& level, const std::string& name) {
    const auto found = std::ranges::find(level.mesh.materials, name, &Material::name);
    return found == level.mesh.materials.end() ? nullptr : &*found;
}

std::vector<Advice> adviceForLevel(const pipeline::Asset& asset, std::span<const Viewpoint> views,
                                   std::span<const judge::Breakdown> costs) {
    const Level& level = *asset.level();
    const double before = judge::costOf(*asset.artifact, views, false).mean;
    std::vector<Advice> advice;
    const auto add = [&](std::string text, double saved) {
        advice.push_back({.text = std::move(text), .milliseconds = saved, .share = saved / before});
    };

    if (const Antialiasing mode = level.mesh.plan.antialiasing; mode != Antialiasing::Off) {
        const Antialiasing less = mode == Antialiasing::Full ? Antialiasing::Reduced : Antialiasing::Off;
        budget::Content rougher = level;
        budget::setAntialiasing(rougher, less);
        const double after =
            judge::costOf(*asset.target->compile(std::get<Level>(rougher)), views, false).mean;
        add(fmt::format("Set \"antialiasing\" to \"{}\". Edges get rougher.", kAntialiasingNames[less]),
            before - after);
    }
    const Savings savings = savingsIn(level, costs);
    add("Shut out a quarter of what is drawn from the slow places, with a wall, a bend or a doorway. "
        "Rooms behind a pillar or a grate are drawn too.",
        savings.shuttingOutAQuarter);
    for (const auto& [name, saved] : savings.materials) {
        add(fmt::format("Use half the polygons for what is made of \"{}\".", name), saved.halfThePolygons);
        if (materialNamed(level, name)->layer != Layer::Opaque)
            add(fmt::format("Cover half as much of the screen with see-through \"{}\".", name),
                saved.halfThePixels);
    }
    return ranked(std::move(advice));
}

}  // namespace n64opt::report
