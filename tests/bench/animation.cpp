#include <fmt/core.h>

#include "tests/bench/bench.h"
#include "tests/support/skin.h"

namespace n64opt::bench {
namespace {

/// Over the standard directions, each in another clip and at another moment.
double posedCycles(const pipeline::Asset& asset) {
    const std::vector<PackedClip>& clips = test::motionOf(asset).clips;
    constexpr std::size_t kViews = judge::kStandardDirections.size();
    double sum = 0;
    for (std::size_t i = 0; i < kViews; ++i) {
        const std::size_t clip = i * clips.size() / kViews;
        const double seconds = clips[clip].seconds * (static_cast<double>(i) + 0.5) / kViews;
        sum += static_cast<double>(
            test::simulatePosed(asset, clip, seconds, judge::kStandardDirections[i]).figures.rsp.cycles());
    }
    return sum / kViews;
}

}  // namespace

void printAnimation() {
    fmt::print(
        "| Model | Bones | Clips | Posed RSP cycles | Over its rest pose | Over `--clips none` | Over push "
        "and multiply | "
        "Keys, KB | Frames, KB | From the one-bone skin | Its mean from the blend | Its most |\n"
        "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    std::array<std::vector<double>, 3> ratios;
    for (const test::CorpusModel& model : test::corpus()) {
        pipeline::Settings settings;
        settings.preset = pipeline::Preset::Exact;
        const pipeline::Asset asset = buildFile(model.source, settings);
        if (!asset.model()->motion) continue;
        settings.animation.format = ClipFormat::Frames;
        const double multiplied = posedCycles(buildFile(model.source, settings));
        settings.animation.clips.emplace();
        const std::array others{asset.cost.rsp, buildFile(model.source, settings).cost.rsp, multiplied};

        const Motion& animation = test::motionOf(asset);
        const double posed = posedCycles(asset);
        fmt::print("| {} | {} | {} | {:.0f} |", model.name, test::motionOf(asset).rig.bones.size(),
                   animation.clips.size(), posed);
        for (std::size_t i = 0; i < others.size(); ++i)
            fmt::print(" {:.2f} |", ratios[i].emplace_back(posed / others[i]));
        glm::dvec2 bytes(0);
        for (const PackedClip& clip : animation.clips)
            bytes += glm::dvec2(clip.bytesAsKeys, clip.bytesAsFrames);
        fmt::print(" {:.1f} | {:.0f} | {:.2f}% | {:.2f}% | {:.1f}% |\n", bytes.x / 1024, bytes.y / 1024,
                   100 * test::distanceFromSkin(asset, model.source), 100 * animation.meanSkinError,
                   100 * animation.mostSkinError);
    }
    fmt::print("| **Geometric mean** | | | | **{:.2f}** | **{:.2f}** | **{:.2f}** | | | | | |\n",
               geometricMean(ratios[0]), geometricMean(ratios[1]), geometricMean(ratios[2]));
}

}  // namespace n64opt::bench
