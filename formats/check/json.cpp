#include "formats/json.h"

#include "formats/check/baseline.h"
#include "formats/check/check_formats.h"

namespace n64opt::formats {

using namespace pipeline;

namespace {

Json rateAsJson(const SceneRate& rate) {
    return {{"frame_rate", rounded(rate.rate)}, {"slow_frame_rate", rounded(rate.slowRate)},
            {"delay_ms", rounded(rate.delay)},  {"cpu_ms", rounded(rate.cpu)},
            {"rsp_ms", rounded(rate.rsp)},      {"rdp_ms", rounded(rate.rdp)},
            {"frame_ms", rounded(rate.rcp)}};
}

Json sceneAsJson(const std::string& name, const SceneBudget& scene) {
    Json json{{"name", name},
              {"limited_by", scene.limit},
              {"waits_for_buffers", scene.waitsForSync},
              {"audio_share", rounded(scene.audioShare)}};
    json.update(rateAsJson(scene.now));
    for (const SceneLoad& load : scene.loads)
        json["loads"].push_back({{"name", load.name},
                                 {"count", load.count},
                                 {"rsp_ms", rounded(load.rsp)},
                                 {"rdp_ms", rounded(load.rdp)}});
    for (const Share& share : scene.memory)
        json["memory"].push_back({{"name", share.name}, {"bytes", std::llround(share.amount)}});
    for (const Choice& choice : scene.choices) {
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
        if (!finding->figure.empty())
            one.update({{"figure", finding->figure},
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
    for (const SceneReview& scene : review.scenes) {
        if (scene.budget) json["scenes"].push_back(sceneAsJson(scene.name, *scene.budget));
    }
    return toText(json);
}

}  // namespace n64opt::formats
