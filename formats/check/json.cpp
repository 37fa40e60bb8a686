#include "formats/baseline.h"
#include "formats/check/check_formats.h"

namespace n64opt::formats {

using namespace pipeline;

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
    return toText(json);
}

}  // namespace n64opt::formats
