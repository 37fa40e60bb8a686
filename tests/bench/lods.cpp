#include <fmt/core.h>

#include "lib/base/parallel.h"
#include "tests/bench/bench.h"
#include "tests/support/assets.h"
#include "tests/support/prop_scene.h"

namespace n64opt::bench {

void printLods() {
    const std::vector<test::CorpusModel>& models = test::corpus();
    std::vector<std::string> rows(models.size());
    std::vector gains(judge::kStandardSizes.size(), std::vector<double>(models.size()));
    parallelFor(models.size(), [&](std::size_t m) {
        const pipeline::Asset asset =
            buildFile(models[m].source, test::settingsFor(pipeline::Preset::Default));
        rows[m] = "| " + models[m].name;
        for (std::size_t s = 0; s < gains.size(); ++s) {
            const double pixels = judge::kStandardSizes[s];
            gains[s][m] = models[m].peer().cost(pixels).larger / asset.inGame().cost(pixels).larger;
            rows[m] += fmt::format(" | {:.2f}", gains[s][m]);
        }
        rows[m] += " | ";
        double worst = 0;
        for (std::size_t lod = 0; lod < asset.artifact->contents().lods.size(); ++lod) {
            rows[m] += (lod == 0 ? "" : ", ") +
                       (lod > asset.model()->lods.size()
                            ? "impostor"
                            : std::to_string(asset.artifact->contents().lods[lod].triangles));
            if (lod > 0) worst = std::max(worst, test::lodError(asset, lod));
        }
        rows[m] += fmt::format(" | {} | {:.1f}% |\n", asset.artifact->size().binary, 100 * worst);
    });
    fmt::print(
        "| Model | 200 | 100 | 50 | 25 | 12 | Triangles of each LOD | Bytes | Most wrong pixels "
        "|\n|---|--:|--:|--:|--:|--:|---|--:|--:|\n");
    for (const std::string& row : rows) fmt::print("{}", row);
    std::vector<double> means;
    fmt::print("| **Geometric mean** ");
    for (const std::vector<double>& atSize : gains)
        fmt::print("| **{:.2f}** ", means.emplace_back(geometricMean(atSize)));
    fmt::print("| **{:.2f}** over all sizes | | |\n", geometricMean(means));
}

void printProps() {
    const test::PropScene scene;
    fmt::print(
        "| 300 props | In view | Triangles | RSP ms | RDP ms | Frame ms |\n|---|--:|--:|--:|--:|--:|\n");
    for (const bool lods : {false, true}) {
        const rdp::Figures figures = scene.simulate(lods).figures;
        fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {:.1f} |\n", lods ? "With LODs" : "Full meshes",
                   scene.draw(lods).result.drawn, figures.trianglesSubmitted,
                   static_cast<double>(figures.rsp.cycles()) / kCyclesPerMillisecond,
                   figures.rdp.cycles / kCyclesPerMillisecond, figures.frameCycles / kCyclesPerMillisecond);
    }
}

}  // namespace n64opt::bench
