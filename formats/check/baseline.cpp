#include "formats/check/baseline.h"

#include <fmt/format.h>

#include "formats/settings/schema.h"
#include "lib/base/error.h"

namespace n64opt::formats {

using namespace budget;

Json recordAsJson(const Record& record) {
    Json json = Json::object();
    for (const auto& [metric, value] : record.metrics)
        json[infoOf(metric).key] = infoOf(metric).time ? Json(value) : Json(std::llround(value));
    if (record.pixels != judge::kQuotedPixels) json["pixels"] = record.pixels;
    return json;
}

std::string writeBaseline(const Baseline& baseline) {
    std::vector<std::string> lines;
    for (const auto& [path, record] : baseline) {
        std::vector<std::string> metrics;
        const Json json = recordAsJson(record);
        for (const auto& [key, value] : json.items())
            metrics.push_back(fmt::format("\"{}\": {}", key, value.get<double>()));
        lines.push_back(fmt::format("\n    {}: {{{}}}", toLine(path), fmt::join(metrics, ", ")));
    }
    return fmt::format("{{\n  \"format\": 1,\n  \"assets\": {{{}\n  }}\n}}\n", fmt::join(lines, ","));
}

Baseline readBaseline(const Path& path) {
    using namespace schema;
    Json metrics{{"pixels", number(1, 1e6)}};
    for (const MetricInfo& info : kMetrics) metrics[info.key] = number(0, 1e15);
    try {
        const Value json = parseValid(
            readFile(path),
            object({{"format", integer(1, 1)}, {"assets", named(object(metrics))}}, {"format", "assets"}));
        Baseline baseline;
        for (const auto& [asset, values] : json["assets"].items()) {
            Record& record = baseline[asset];
            record.pixels = values.value("pixels", record.pixels);
            for (const MetricInfo& info : kMetrics) {
                if (values.contains(info.key)) record.metrics[info.metric] = values[info.key];
            }
        }
        return baseline;
    } catch (const Error& error) {
        throw error.in(path.string());
    }
}

}  // namespace n64opt::formats
