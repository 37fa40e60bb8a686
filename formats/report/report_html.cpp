#include "formats/report/report_html.h"

#include <fmt/core.h>

#include "formats/check/baseline.h"
#include "formats/check/scenario_tables.h"
#include "formats/json.h"
#include "formats/write/embedded.h"

namespace n64opt::formats {
namespace {

using namespace budget;

/// A script's text ends at "</script", whatever quotes are around that.
std::string dataBlock(const std::string& id, std::string_view json) {
    std::string block = fmt::format("<script type=\"application/json\" id=\"{}\">", id);
    for (std::size_t at = 0; (at = json.find('<')) != std::string_view::npos; json.remove_prefix(at + 1))
        block.append(json.substr(0, at)) += "\\u003c";
    return block.append(json) += "</script>\n";
}

Json findingsOf(const std::vector<Finding>& findings) {
    Json json = Json::array();
    for (const Finding& finding : findings) {
        json.push_back({{"severity", kSeverityNames[finding.severity]},
                        {"kind", kFindingKindNames[finding.kind]},
                        {"figure", finding.metric},
                        {"value", finding.value},
                        {"limit", finding.limit},
                        {"message", finding.message},
                        {"remedy", finding.remedy}});
    }
    return json;
}

Json rowOf(const AssetReview& asset, const Files& page) {
    Json row{{"name", Path(asset.path).stem().string()},
             {"path", asset.path},
             {"findings", findingsOf(asset.findings)}};
    if (!asset.summary || page.empty()) return row;
    Json limits = Json::object();
    for (const Limit& limit : asset.budget.limits)
        limits[infoOf(limit.metric).key][kSeverityNames[limit.severity]] = limit.most;
    row.update({{"thumbnail", page.at("thumbnail")},
                {"level", asset.summary->frames.has_value()},
                {"pixels", asset.budget.pixels},
                {"figures", recordAsJson(recordOf(*asset.summary))},
                {"limits", limits},
                {"before", asset.before ? recordAsJson(*asset.before) : Json()},
                {"warnings", asset.summary->diagnostics.warnings},
                {"notes", asset.summary->diagnostics.notes}});
    return row;
}

Json sceneOf(const ScenarioReview& scenario, const Game& game) {
    Json json{{"name", scenario.name}, {"findings", findingsOf(scenario.findings)}};
    if (!scenario.budget) return json;
    const ScenarioRate& now = scenario.budget->now;
    json.update({{"rate", now.rate},
                 {"slowRate", now.slowRate},
                 {"cpu", now.cpu},
                 {"rsp", now.rsp},
                 {"rdp", now.rdp},
                 {"limit", scenario.budget->limit},
                 {"waits", scenario.budget->waitsForSync},
                 {"audioShare", scenario.budget->audioShare}});
    for (const Share& share : scenario.budget->memory)
        json["memory"].push_back({{"name", share.name}, {"bytes", share.amount}});
    for (const Table& table : tablesOf(*scenario.budget, game))
        json["tables"].push_back({{"labels", table.labels}, {"rows", table.rows}});
    return json;
}

Json overviewOf(const Review& review, std::span<const Files> pages) {
    Json json{{"hasBaseline", review.hasBaseline},
              {"frameRate", review.game.frameRate},
              {"megabytes", review.game.megabytes},
              {"assets", Json::array()},
              {"scenes", Json::array()},
              {"removed", Json::array()}};
    for (std::size_t i = 0; i < pages.size(); ++i)
        json["assets"].push_back(rowOf(review.assets[i], pages[i]));
    for (const ScenarioReview& scenario : review.scenarios)
        json["scenes"].push_back(sceneOf(scenario, review.game));
    for (const auto& entry : review.removed) json["removed"].push_back(entry.first);
    return json;
}

std::string pageFilesEndingIn(std::string_view extension) {
    std::string text;
    for (const auto& [name, contents] : reportSources()) {
        if (name.ends_with(extension)) text += contents;
    }
    return text;
}

}  // namespace

std::string reportAsHtml(const Review& review, std::span<const Files> pages) {
    // The template is cut at its marks before anything of the user's is put in.
    const std::string whole = pageFilesEndingIn(".html");
    std::string_view rest = whole;
    std::string html;
    const auto upTo = [&](std::string_view mark) -> std::string& {
        html += rest.substr(0, rest.find(mark));
        rest.remove_prefix(rest.find(mark) + mark.size());
        return html;
    };
    upTo("/* style */") += pageFilesEndingIn(".css");
    upTo("<!-- overview -->") += dataBlock("overview", toLine(overviewOf(review, pages)));
    upTo("/* script */") += pageFilesEndingIn(".js");
    upTo("<!-- details -->");
    for (std::size_t i = 0; i < pages.size(); ++i) {
        if (!pages[i].empty()) html += dataBlock(fmt::format("detail-{}", i), pages[i].at("detail"));
    }
    return html += rest;
}

}  // namespace n64opt::formats
