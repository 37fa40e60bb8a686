#include "formats/json.h"

#include "formats/check/baseline.h"
#include "formats/check/check_formats.h"

namespace n64opt::formats {

using namespace budget;

namespace {

Json rateAsJson(const ScenarioRate& rate) {
    return {{"frame_rate", rounded(rate.rate)}, {"slow_frame_rate", rounded(rate.slowRate)},
            {"delay_ms", rounded(rate.delay)},  {"cpu_ms", rounded(rate.cpu)},
            {"rsp_ms", rounded(rate.rsp)},      {"rdp_ms", rounded(rate.rdp)},
            {"frame_ms", rounded(rate.rcp)}};
}

Json sceneAsJson(const std::string& name, const ScenarioBudget& scenario) {
    Json json{{"name", name},
              {"limited_by", scenario.limit},
              {"waits_for_buffers", scenario.waitsForSync},
              {"audio_share", rounded(scenario.audioShare)}};
    json.update(rateAsJson(scenario.now));
    for (const ScenarioLoad& load : scenario.loads)
        json["loads"].push_back({{"name", load.name},
                                 {"count", load.count},
                                 {"rsp_ms", rounded(load.rsp)},
                                 {"rdp_ms", rounded(load.rdp)}});
    for (const Share& share : scenario.memory)
        json["memory"].push_back({{"name", share.name}, {"bytes", std::llround(share.amount)}});
    for (const PricedChoice& choice : scenario.choices) {
        json["choices"]
            .emplace_back(Json{{"topic", choice.topic},
                               {"option", choice.option},
                               {"current", choice.current},
                               {"more_bytes", choice.moreBytes}})
            .update(rateAsJson(choice.result));
    }
    return json;
}

}  // namespace

std::string reviewAsJson(const Review& review) {
    Json json{{"format", 1},
              {"passed", true},
              {"findings", Json::array()},
              {"assets", Json::array()},
              {"removed", Json::array()}};
    for (const auto& [subject, file, finding] : worstFirst(review)) {
        if (finding->severity == Severity::Fail) json["passed"] = false;
        Json& one = json["findings"].emplace_back(Json{{"asset", subject},
                                                       {"severity", kSeverityNames[finding->severity]},
                                                       {"kind", kFindingKindNames[finding->kind]},
                                                       {"message", finding->message}});
        if (!finding->metric.empty())
            one.update({{"figure", finding->metric},
                        {"value", finding->value},
                        {"limit", finding->limit},
                        {"advice", finding->remedy}});
    }
    for (const AssetReview& asset : review.assets) {
        const std::optional<Severity> worst = worstOf(asset.findings);
        json["assets"].push_back(
            {{"asset", asset.path},
             {"status", worst ? kSeverityNames[*worst] : "pass"},
             {"figures", asset.summary ? recordAsJson(recordOf(*asset.summary)) : Json()},
             {"baseline", asset.before ? recordAsJson(*asset.before) : Json()}});
    }
    for (const auto& entry : review.removed) json["removed"].push_back(entry.first);
    json["scenes"] = Json::array();
    for (const ScenarioReview& scenario : review.scenarios) {
        if (scenario.budget) json["scenes"].push_back(sceneAsJson(scenario.name, *scenario.budget));
    }
    return toText(json);
}

}  // namespace n64opt::formats
