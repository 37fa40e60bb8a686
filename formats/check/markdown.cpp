#include <fmt/core.h>

#include "formats/check/check_formats.h"
#include "formats/check/scenario_tables.h"
#include "formats/write/escape.h"

namespace n64opt::formats {
namespace {

using namespace budget;

/// With these, it stays within the 65,536 characters of a comment on GitHub.
constexpr std::size_t kMostFindingBytes = 20'000;
constexpr std::size_t kMostTableBytes = 20'000;
constexpr std::size_t kMostSceneBytes = 20'000;

constexpr std::array kColumns{Metric::Triangles, Metric::Bytes, Metric::Rsp, Metric::Rdp, Metric::Frame};

std::string asManyAsFit(const std::vector<std::string>& lines, std::size_t bytes) {
    std::string text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (text.size() + lines[i].size() > bytes)
            return text + fmt::format("\n{} more are left out.\n", lines.size() - i);
        text += lines[i];
    }
    return text;
}

std::string cell(Metric metric, const Record& before, const Record& after) {
    if (!after.metrics.contains(metric)) return "";
    const double now = after.metrics.at(metric);
    const double was = before.metrics.contains(metric) ? before.metrics.at(metric) : now;
    if (was == now) return amountOf(metric, now);
    return fmt::format("{} → {}{}", amountOf(metric, was), amountOf(metric, now),
                       was > 0 ? fmt::format(" ({:+.0f}%)", 100 * (now / was - 1)) : "");
}

std::string row(const std::string& path, std::string_view note, const Record& before, const Record& after) {
    std::string text = fmt::format("| {}{} |", inMarkdown(path), note);
    for (const Metric metric : kColumns) text += fmt::format(" {} |", cell(metric, before, after));
    return text + "\n";
}

/// With a baseline, only what differs from it.
std::string costTable(const Review& review) {
    std::vector<std::string> rows;
    for (const AssetReview& asset : review.assets) {
        if (!asset.summary) continue;
        const Record now = recordOf(*asset.summary);
        if (asset.before != now)
            rows.push_back(row(asset.path, review.hasBaseline && !asset.before ? " (new)" : "",
                               asset.before.value_or(now), now));
    }
    for (const auto& [path, record] : review.removed) rows.push_back(row(path, " (removed)", record, record));
    if (rows.empty()) return review.hasBaseline ? "\nNo asset's cost has changed.\n" : "";
    return "\n| Asset | Triangles | Bytes | RSP | RDP | Frame |\n|---|--:|--:|--:|--:|--:|\n" +
           asManyAsFit(rows, kMostTableBytes) + "\nTimes are simulated.\n";
}

std::string sceneSection(const ScenarioReview& scenario, const Game& game) {
    std::string text =
        fmt::format("\n**Scene {}**: {}\n\n<details><summary>Time, memory and choices</summary>\n\n",
                    inMarkdown(scenario.name), headlineOf(*scenario.budget));
    for (const Table& table : tablesOf(*scenario.budget, game)) {
        for (const auto& cells : table.rows) {
            for (const std::string& one : cells) text += fmt::format("| {} ", inMarkdown(one));
            for (std::size_t i = 0; &cells == table.rows.data() && i < cells.size(); ++i)
                text += fmt::format("{}|{}", i == 0 ? "|\n" : "", i < table.labels ? "---" : "--:");
            text += "|\n";
        }
        text += "\n";
    }
    return text + "</details>\n";
}

}  // namespace

std::string reviewAsMarkdown(const Review& review) {
    std::vector<std::string> findings;
    for (const auto& [subject, file, finding] : worstFirst(review)) {
        findings.push_back(fmt::format("- **{}**: {}: {}\n",
                                       finding->severity == Severity::Fail ? "Failed" : "Warning",
                                       inMarkdown(subject), inMarkdown(finding->text())));
    }
    std::vector<std::string> scenarios;
    for (const ScenarioReview& scenario : review.scenarios) {
        if (scenario.budget) scenarios.push_back(sceneSection(scenario, review.game));
    }
    return fmt::format("### N64 asset costs\n\n{}\n{}{}{}{}", verdictOf(review), findings.empty() ? "" : "\n",
                       asManyAsFit(findings, kMostFindingBytes), costTable(review),
                       asManyAsFit(scenarios, kMostSceneBytes));
}

}  // namespace n64opt::formats
