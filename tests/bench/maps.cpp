#include <cstdlib>
#include <regex>

#include <fmt/core.h>
#include <sys/resource.h>

#include "formats/read/quake/game_files.h"
#include "tests/bench/bench.h"
#include "tests/support/levels.h"
#include "tests/support/mips_level.h"

namespace n64opt::bench {
namespace {

using pipeline::Preset;

constexpr std::size_t kPlayerViews = 100;

/// One figure of each map.
struct Column {
    const char* name;
    std::vector<double> values = {};
};

double slowFrameOf(const pipeline::Asset& asset) {
    if (!asset.cost.problems.empty())
        throw std::runtime_error("illegal: " + rdp::describe(asset.cost.problems[0]));
    return asset.frames.value_or(judge::LevelCost{}).slow;
}

double slowFrameWith(const Source& scene, Preset preset, std::optional<passes::Blocks> blocks = {}) {
    pipeline::Settings settings;
    settings.preset = preset;
    settings.level.asLevel = true;
    settings.level.blocks = blocks;
    return slowFrameOf(pipeline::buildAsset(scene, settings));
}

/// The estimate over the trace, in the standard view that the estimate finds slowest.
double cpuEstimateOverTrace(const pipeline::Asset& asset) {
    const test::LevelViewer subject = test::viewerOf(asset);
    const auto estimate = [&](const Viewpoint& view) {
        return subject.draw(subject.cameraAt(view)).cpu.executing;
    };
    const Viewpoint view =
        std::ranges::max(judge::standardViews(test::levelOf(asset).viewpoints), {}, estimate);
    return estimate(view) / test::drawOnMips(subject, std::array{subject.cameraAt(view)}).at(0).cycles;
}

void printSummary(std::span<Column> columns, std::vector<int> lost) {
    fmt::print("\n| {} maps | Least | Median | Geometric mean | Most |\n|---|--:|--:|--:|--:|\n",
               columns[0].values.size());
    for (auto& [name, values] : columns) {
        std::ranges::sort(values);
        fmt::print("| {} | {:.2f} | {:.2f} | {:.2f} | {:.2f} |\n", name, values.front(),
                   values[values.size() / 2], geometricMean(values), values.back());
    }
    const auto over = [](const auto& values, double limit) {
        return std::ranges::count_if(values, [&](double value) { return value > limit; });
    };
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("\nMaps over 16.7 ms: {}. Over 33.3 ms: {}. Most memory: {} MB.\n",
               over(columns[0].values, 1000.0 / 60), over(columns[0].values, 1000.0 / 30),
               usage.ru_maxrss / 1024);
    fmt::print(
        "Of {} players' views, {} differ from --no-culling by over 4 pixels and {} by over 30; the most is "
        "{}.\n",
        lost.size(), over(lost, 4), over(lost, 30), std::ranges::max(lost));
}

}  // namespace

void printMaps() {
    std::array<Column, 11> columns{{{"Default, ms"},
                                    {"Plain, ms"},
                                    {"Plain over default"},
                                    {"One block per texture and lightmap, ms"},
                                    {"KB"},
                                    {"Light's error, %"},
                                    {"Over that of corners"},
                                    {"Triangles over plain's"},
                                    {"CPU, ms"},
                                    {"CPU estimate over trace"},
                                    {"Seconds to build"}}};
    const char* only = std::getenv("N64OPT_MAPS");
    std::vector<std::string> names =
        formats::quake::GameFiles(std::array{test::kOpenArena}).list("maps", ".bsp");
    std::erase_if(names, [&](const std::string& name) {
        return only != nullptr && !std::regex_search(name, std::regex(only));
    });
    std::ranges::sort(names);
    std::vector<int> lost;
    fmt::print("| Map |");
    for (const Column& column : columns) fmt::print(" {} |", column.name);
    fmt::print(" Most pixels lost |\n");
    for (const std::string& name : names) {
        Source scene;
        pipeline::Asset asset;
        const double seconds = secondsFor(1, [&] {
            scene = formats::readModel(name, std::array{test::kOpenArena}).source;
            asset = pipeline::buildAsset(scene, {});
        });
        const LightError light = test::levelOf(asset).lightError.value_or(LightError{});
        const double plain = slowFrameWith(scene, Preset::Plain);
        const std::array row{slowFrameOf(asset),
                             plain,
                             plain / slowFrameOf(asset),
                             slowFrameWith(scene, Preset::Exact, passes::Blocks::Material),
                             static_cast<double>(asset.artifact->size().binary) / 1024,
                             100 * light.baked,
                             light.baked / light.atCorners,
                             static_cast<double>(asset.scene().mesh.faces.size()) /
                                 static_cast<double>(scene.mesh.faces.size()),
                             asset.frames.value_or(judge::LevelCost{}).worstCpu,
                             cpuEstimateOverTrace(asset),
                             seconds};
        const std::vector<int> own = test::pixelsChanged(
            test::viewerOf(asset), test::playerViews(test::mapOf(scene), scene.map->metre, kPlayerViews));
        lost.insert(lost.end(), own.begin(), own.end());
        fmt::print("| {} |", test::Path(name).stem().string());
        for (std::size_t i = 0; i < row.size(); ++i)
            fmt::print(" {:.2f} |", columns[i].values.emplace_back(row[i]));
        fmt::print(" {} |\n", std::ranges::max(own));
        std::fflush(stdout);
    }
    if (!names.empty()) printSummary(columns, lost);
}

void printScenes() {
    fmt::print("| Scene | Plain, ms | Default, ms |\n|---|--:|--:|\n");
    for (const test::CorpusModel& model : test::corpus()) {
        if (model.name != "floatland" && model.name != "dungeon_room") continue;
        pipeline::Settings settings;
        settings.level.asLevel = true;
        const Source scene = formats::readModel(model.source).source;
        const pipeline::Asset ours = pipeline::buildAsset(scene, settings);
        settings.preset = Preset::Plain;
        const std::vector<Viewpoint> views = judge::standardViews(test::levelOf(ours).viewpoints);
        fmt::print("| {} | {:.1f} | {:.1f} |\n", model.name,
                   judge::costOf(*pipeline::buildAsset(scene, settings).artifact, views).slow,
                   slowFrameOf(ours));
    }
}

}  // namespace n64opt::bench
