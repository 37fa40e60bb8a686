#include <fmt/core.h>

#include "lib/targets/f3dex/rsp/simulator.h"
#include "sample_data/generator/glb_writer.h"
#include "tests/bench/bench.h"
#include "tests/support/assets.h"

namespace n64opt::bench {
namespace {

void printViewsPerSecond() {
    Material material;
    material.image = test::quadrants(32, 32);
    Mesh mesh = samples::emptyMesh(material);
    samples::addSphere(mesh, 5, 32);
    samples::addBox(mesh, {{-2, -6, -2}, {2, 6, 2}});
    samples::addBox(mesh, {{-6, -2, -2}, {6, 2, 2}});
    samples::addBox(mesh, {{-2, -2, -6}, {2, 2, 6}});
    samples::addBox(mesh, {{-4, -4, -4}, {4, 4, 4}});
    const pipeline::Asset asset = test::build(mesh);

    constexpr int kViews = 400;
    const double seconds = secondsFor(3, [&] {
        for (int view = 0; view < kViews; ++view) {
            const Camera camera =
                orbitCamera(asset.scene().bounds, 100, judge::kStandardDirections[view % 8]);
            if (asset.artifact->modelFrame({{camera}})->simulate({}).picture.pixels.empty())
                throw std::runtime_error("nothing was drawn");
        }
    });
    fmt::print(
        "Simulator: {:.0f} views a second on one core ({} lit, textured triangles at 100 pixels, with the "
        "320x240 picture)\n\n",
        kViews / seconds, mesh.faces.size());
}

}  // namespace

void printSpeed() {
    printViewsPerSecond();
    const test::Workspace workspace;
    const double unit = secondsFor(5, [&] {
        workspace.mustRun({"sh", "-ec", R"(for model in "$0"/*.obj; do assimp info "$model"; done)",
                           test::sharedDir() / "corpus/geometry"});
    });
    const auto time = [&](std::string_view label, int runs, const std::vector<std::string>& arguments) {
        const double seconds = secondsFor(runs, [&] {
            if (const test::Ran ran = workspace.n64opt(arguments); ran.exitCode != 0)
                throw std::runtime_error(ran.err);
        });
        fmt::print("| {} | {:.3f} | {:.3g} |\n", label, seconds, seconds / unit);
    };
    const auto build = [](std::vector<std::string> inputs, const char* preset) {
        inputs.insert(inputs.begin(),
                      {"build", "-o", "out", "--no-cache", "--clips", "none", "--preset", preset});
        return inputs;
    };
    std::vector<std::string> models;
    for (const test::CorpusModel& model : test::corpus()) models.push_back(model.source);
    Mesh large = samples::emptyMesh();
    samples::addSphere(large, 5, 448);
    workspace.write("large.glb", samples::writeGlb(large));

    fmt::print("A unit is {:.3f} s.\n\n| One call | Seconds | Units |\n|---|--:|--:|\n", unit);
    time("`build --preset plain`, corpus geometry", 5,
         build({test::sharedDir() / "corpus/geometry"}, "plain"));
    time("`build --preset plain`, corpus models", 3, build(models, "plain"));
    time("`build --preset exact`, corpus models", 2, build(models, "exact"));
    time("`build`, corpus models", 1, build(models, "default"));
    time("`build`, the sample crate", 3, build({test::sourceDir() / "sample_data/crate.glb"}, "default"));
    time("`build --preset plain`, a sphere of 200,000 triangles", 1, build({"large.glb"}, "plain"));
    time("`build`, the same", 1, build({"large.glb"}, "default"));
    time("`simulate`, the knight's 40 standard views", 3, {"simulate", "out/kaykit_knight.json", "--json"});
    time("`dump`, the knight", 3, {"dump", "out/kaykit_knight.json"});
    time("`report`, the sample crate", 1,
         {"report", "--no-cache", "-o", "report.html", test::sourceDir() / "sample_data/crate.glb"});

    constexpr std::size_t kAssets = 1000;
    for (std::size_t i = 0; i < kAssets; ++i) {
        const test::Path source = models[i % models.size()];
        const test::Path folder = workspace / "art" / std::to_string(i);
        std::filesystem::create_directories(folder);
        std::filesystem::copy(source.parent_path(), folder, std::filesystem::copy_options::recursive);
        std::filesystem::rename(folder / source.filename(),
                                folder / (std::to_string(i) + source.extension().string()));
    }
    workspace.write(
        "n64opt.json",
        R"({"format": 1, "inputs": ["art"], "assets": [{"match": "**", "preset": "plain", "clips": "none"},
                                                                                  {"match": "as-published", "skip": true}]})");
    time("`build --preset plain`, 1,000 copies of corpus models", 1, {"build", "-o", "all"});
    time("`build`, the same, with nothing changed", 3, {"build", "-o", "all"});
    time("`check`, the same", 3, {"check"});
}

}  // namespace n64opt::bench
