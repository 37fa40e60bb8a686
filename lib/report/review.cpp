#include "lib/report/review.h"

#include <cmath>

#include <fmt/core.h>

#include "lib/report/advice/remedies.h"

namespace n64opt::pipeline {
namespace {

/// The other figures are kept to explain these.
constexpr std::array kCosts{Figure::Triangles, Figure::Bytes, Figure::Rsp, Figure::Rdp, Figure::Frame};

std::string stated(const Summary& asset, Figure figure, double value) {
    const FigureInfo& info = infoOf(figure);
    const std::string amount = amountOf(figure, value);
    if (figure == Figure::TextureSize) return fmt::format("A texture of {} texels on a side", amount);
    if (figure == Figure::Frame) return fmt::format("{} of simulated frame time", amount);
    if (info.time)
        return fmt::format("{} of simulated {} at {:.0f} pixels", amount, info.label, asset.inGame.pixels);
    return fmt::format("{} {}", amount, info.label);
}

std::string overBy(double value, double limit) {
    return limit > 0 ? fmt::format("{:.0f}% over", std::ceil(100 * (value / limit - 1) - 1e-9)) : "over";
}

}  // namespace

Record recordOf(const Summary& asset) {
    Record record;
    if (!asset.frames) record.pixels = asset.inGame.pixels;
    for (const FigureInfo& info : kFigures) {
        if (info.figure == Figure::TextureSize || info.figure == Figure::TextureFormats) continue;
        if (const std::optional<double> value = valueOf(asset, {info.figure, Severity::Fail}))
            record.figures[info.figure] = std::round(*value * 1000) / 1000;
    }
    return record;
}

std::optional<Severity> worstOf(std::span<const Finding> findings) {
    if (findings.empty()) return std::nullopt;
    return std::ranges::max_element(findings, {}, &Finding::severity)->severity;
}

std::vector<Finding> budgetFindings(const Summary& asset, const Budget& budget) {
    std::vector<Finding> findings;
    for (const auto& [limit, value] : breachesOf(asset, budget)) {
        const std::string message =
            limit.figure == Figure::TextureFormats
                ? fmt::format("The budget does not allow the format of {} of its textures.", value)
                : fmt::format("{}, {} the budget of {}.", stated(asset, limit.figure, value),
                              overBy(value, limit.most), amountOf(limit.figure, limit.most));
        findings.push_back({Finding::Kind::Budget, limit.severity, std::string(infoOf(limit.figure).key),
                            value, limit.most, message, remedyFor(asset, limit)});
    }
    return findings;
}

std::vector<Finding> baselineFindings(const Summary& asset, const Record& before, double tolerance) {
    const Record now = recordOf(asset);
    const auto grew = [&](Figure figure) {
        return now.figures.contains(figure) && before.figures.contains(figure) &&
               (now.pixels == before.pixels || !infoOf(figure).time) &&
               now.figures.at(figure) > before.figures.at(figure) * (1 + tolerance);
    };
    std::vector<Finding> findings;
    for (const Figure figure : kCosts) {
        if (!grew(figure)) continue;
        const Figure cause = figure == Figure::Bytes && grew(Figure::TextureBytes) ? Figure::TextureBytes
                             : figure != Figure::Rdp && grew(Figure::Triangles)    ? Figure::Triangles
                                                                                   : figure;
        const double value = now.figures.at(figure);
        const double was = before.figures.at(figure);
        findings.push_back(
            {Finding::Kind::Baseline, Severity::Fail, std::string(infoOf(figure).key), value,
             was * (1 + tolerance),
             fmt::format("{}, {} the baseline's {}; {:g}% is allowed.", stated(asset, figure, value),
                         overBy(value, was), amountOf(figure, was), 100 * tolerance),
             remedyFor(asset, {cause, Severity::Fail, before.figures.at(cause)})});
    }
    return findings;
}

std::vector<Finding> sceneFindings(const SceneBudget& scene, const Game& game) {
    std::vector<Finding> findings;
    // A rate of exactly the game's may come out a little under it.
    const double least = game.frameRate * 0.995;
    if (const SceneRate& now = scene.now; now.slowRate < least || now.rate < least) {
        const bool fails = now.rate < least;
        const double rate = fails ? now.rate : now.slowRate;
        findings.push_back({Finding::Kind::Budget, fails ? Severity::Fail : Severity::Warn, "frame_rate",
                            rate, game.frameRate,
                            fmt::format("{:.1f} simulated frames a second{}, under the game's {:g}.", rate,
                                        fails ? "" : " in its slow views", game.frameRate),
                            remedyForRate(scene, game)});
    }
    if (const double most = game.megabytes * 1048576.0; scene.bytes() > most) {
        const Share& largest = *std::ranges::max_element(scene.memory, {}, &Share::amount);
        findings.push_back({Finding::Kind::Budget, Severity::Fail, "memory", scene.bytes(), most,
                            fmt::format("{:.0f} KB of memory, {} the game's {} MB.", scene.bytes() / 1024,
                                        overBy(scene.bytes(), most), game.megabytes),
                            fmt::format("The largest part is \"{}\", with {:.0f} KB.", largest.name,
                                        largest.amount / 1024)});
    }
    return findings;
}

std::vector<PlacedFinding> worstFirst(const Review& review) {
    std::vector<PlacedFinding> all;
    for (const AssetReview& asset : review.assets) {
        for (const Finding& finding : asset.findings) all.push_back({asset.path, asset.file, &finding});
    }
    for (const SceneReview& scene : review.scenes) {
        for (const Finding& finding : scene.findings)
            all.push_back({"scene " + scene.name, scene.file, &finding});
    }
    std::ranges::stable_sort(all, std::greater{}, [](const PlacedFinding& one) {
        const Finding& finding = *one.finding;
        const double ratio = (finding.value + 1e-3) / (finding.limit + 1e-3);
        return std::tuple(finding.severity, finding.figure.empty(), std::max(ratio, 1 / ratio));
    });
    return all;
}

}  // namespace n64opt::pipeline
