#include "formats/settings/budget_fields.h"

namespace n64opt::formats {

using namespace budget;

Json budgetSchema() {
    using namespace schema;
    Json properties;
    for (const MetricInfo& info : kMetrics) {
        const Json limit = info.metric == Metric::TextureFormats ? list(word(kTextureFormatNames.words), 1)
                           : info.time                           ? number(0, 1e6)
                                                                 : integer(0, 1e12);
        properties[info.key] =
            described(either({limit, object({{"warn", limit}, {"fail", limit}}), null()}), info.help);
    }
    properties["pixels"] =
        described(number(1, 10000), "The size on screen that a model's times are for (200)");
    return object(properties);
}

Budget budgetIn(const Value& valid) {
    Budget budget;
    budget.pixels = valid.value("pixels", budget.pixels);
    for (const MetricInfo& info : kMetrics) {
        const Value given = valid.value(std::string(info.key), Value());
        if (given.is_null()) continue;
        const Value limits = given.is_object() ? given : Value{{"fail", given}};
        for (const auto& [severity, most] : limits.items()) {
            Limit& limit = budget.limits.emplace_back(Limit{info.metric, *kSeverityNames.find(severity)});
            if (most.is_number()) limit.most = most;
            for (std::size_t i = 0; most.is_array() && i < most.size(); ++i)
                limit.formats.push_back(wordIn(most[i], kTextureFormatNames));
        }
    }
    return budget;
}

}  // namespace n64opt::formats
