#include "lib/budget/findings.h"

#include <cmath>

#include <fmt/core.h>

namespace n64opt::budget {
namespace {

/// The other metrics are kept to explain these.
constexpr std::array kCosts{Metric::Triangles, Metric::Bytes, Metric::Rsp, Metric::Rdp, Metric::Frame};

std::string stated(const Summary& asset, Metric metric, double value) {
    const MetricInfo& info = infoOf(metric);
    const std::string amount = amountOf(metric, value);
    if (metric == Metric::TextureSize) return fmt::format("A texture of {} texels on a side", amount);
    if (metric == Metric::Frame) return fmt::format("{} of simulated frame time", amount);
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
    for (const MetricInfo& info : kMetrics) {
        if (info.metric == Metric::TextureSize || info.metric == Metric::TextureFormats) continue;
        if (const std::optional<double> value = valueOf(asset, {info.metric, Severity::Fail}))
            record.metrics[info.metric] = std::round(*value * 1000) / 1000;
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
            limit.metric == Metric::TextureFormats
                ? fmt::format("The budget does not allow the format of {} of its textures.", value)
                : fmt::format("{}, {} the budget of {}.", stated(asset, limit.metric, value),
                              overBy(value, limit.most), amountOf(limit.metric, limit.most));
        findings.push_back({Finding::Kind::Budget, limit.severity, std::string(infoOf(limit.metric).key),
                            value, limit.most, message, limit});
    }
    return findings;
}

std::vector<Finding> baselineFindings(const Summary& asset, const Record& before, double tolerance) {
    const Record now = recordOf(asset);
    const auto grew = [&](Metric metric) {
        return now.metrics.contains(metric) && before.metrics.contains(metric) &&
               (now.pixels == before.pixels || !infoOf(metric).time) &&
               now.metrics.at(metric) > before.metrics.at(metric) * (1 + tolerance);
    };
    std::vector<Finding> findings;
    for (const Metric metric : kCosts) {
        if (!grew(metric)) continue;
        Metric cause = metric;
        if (metric == Metric::Bytes && grew(Metric::TextureBytes)) {
            cause = Metric::TextureBytes;
        } else if (metric != Metric::Rdp && grew(Metric::Triangles)) {
            cause = Metric::Triangles;
        }
        const double value = now.metrics.at(metric);
        const double was = before.metrics.at(metric);
        findings.push_back(
            {Finding::Kind::Baseline, Severity::Fail, std::string(infoOf(metric).key), value,
             was * (1 + tolerance),
             fmt::format("{}, {} the baseline's {}; {:g}% is allowed.", stated(asset, metric, value),
                         overBy(value, was), amountOf(metric, was), 100 * tolerance),
             Limit{cause, Severity::Fail, before.metrics.at(cause)}});
    }
    return findings;
}

std::vector<Finding> scenarioFindings(const ScenarioBudget& scenario, const Game& game) {
    std::vector<Finding> findings;
    // A rate of exactly the game's may come out a little under it.
    const double least = game.frameRate * 0.995;
    if (const ScenarioRate& now = scenario.now; now.slowRate < least || now.rate < least) {
        const bool fails = now.rate < least;
        const double rate = fails ? now.rate : now.slowRate;
        findings.push_back({Finding::Kind::Budget, fails ? Severity::Fail : Severity::Warn,
                            std::string(kFrameRateKey), rate, game.frameRate,
                            fmt::format("{:.1f} simulated frames a second{}, under the game's {:g}.", rate,
                                        fails ? "" : " in its slow views", game.frameRate)});
    }
    if (const double most = game.megabytes * double{kMegabyte}; scenario.bytes() > most) {
        findings.push_back({Finding::Kind::Budget, Severity::Fail, std::string(kMemoryKey), scenario.bytes(),
                            most,
                            fmt::format("{:.0f} KB of memory, {} the game's {} MB.", scenario.bytes() / 1024,
                                        overBy(scenario.bytes(), most), game.megabytes)});
    }
    return findings;
}

std::vector<PlacedFinding> worstFirst(const Review& review) {
    std::vector<PlacedFinding> all;
    for (const AssetReview& asset : review.assets) {
        for (const Finding& finding : asset.findings) all.push_back({asset.path, asset.file, &finding});
    }
    for (const ScenarioReview& scenario : review.scenarios) {
        for (const Finding& finding : scenario.findings)
            all.push_back({"scene " + scenario.name, scenario.file, &finding});
    }
    std::ranges::stable_sort(all, std::greater{}, [](const PlacedFinding& one) {
        const Finding& finding = *one.finding;
        const double ratio = (finding.value + 1e-3) / (finding.limit + 1e-3);
        return std::tuple(finding.severity, finding.metric.empty(), std::max(ratio, 1 / ratio));
    });
    return all;
}

}  // namespace n64opt::budget
