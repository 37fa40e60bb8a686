#include <fmt/core.h>

#include "formats/check/check_formats.h"
#include "formats/check/scenario_tables.h"
#include "formats/write/escape.h"

namespace n64opt::formats {

using namespace budget;

namespace {

std::string tally(const auto& reviews, std::string_view noun) {
    const auto count = [&](Severity severity) {
        return std::ranges::count_if(reviews,
                                     [&](const auto& one) { return worstOf(one.findings) == severity; });
    };
    return fmt::format("{} {}{} checked: {} failed, {} with warnings.", reviews.size(), noun,
                       reviews.size() == 1 ? "" : "s", count(Severity::Fail), count(Severity::Warn));
}

std::string inColumns(const Table& table) {
    std::vector<std::size_t> widths(table.rows[0].size());
    for (const auto& row : table.rows) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const auto& row : table.rows) {
        for (std::size_t i = 0; i < row.size(); ++i)
            text += fmt::format(fmt::runtime(i < table.labels ? "  {:<{}}" : "  {:>{}}"), onOneLine(row[i]),
                                widths[i]);
        text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
    return text;
}

}  // namespace

std::string verdictOf(const Review& review) {
    return tally(review.assets, "asset") +
           (review.scenarios.empty() ? "" : " " + tally(review.scenarios, "scene"));
}

std::string reviewAsText(const Review& review) {
    std::string text;
    for (const ScenarioReview& scenario : review.scenarios) {
        if (!scenario.budget) continue;
        text += fmt::format("Scene {}: {}\n\n", onOneLine(scenario.name), headlineOf(*scenario.budget));
        for (const Table& table : tablesOf(*scenario.budget, review.game)) text += inColumns(table) + "\n";
    }
    bool grown = false;
    for (const auto& [subject, file, finding] : worstFirst(review)) {
        text += fmt::format("{}: {}: {}\n", finding->severity == Severity::Fail ? "error" : "warning",
                            onOneLine(subject), onOneLine(finding->message));
        if (!finding->remedy.empty()) text += fmt::format("    {}\n", onOneLine(finding->remedy));
        grown = grown || finding->kind == Finding::Kind::Baseline;
    }
    return text + verdictOf(review) +
           (grown ? " If the growth is meant, accept it with --write-baseline.\n" : "\n");
}

}  // namespace n64opt::formats
