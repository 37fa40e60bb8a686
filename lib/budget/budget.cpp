#include "lib/budget/budget.h"

#include <algorithm>

#include <fmt/core.h>

#include "lib/budget/summary.h"

namespace n64opt::budget {

bool Limit::allows(TextureFormat format) const {
    return std::ranges::count(formats, format) != 0;
}

bool Budget::limitsTime() const {
    return std::ranges::any_of(limits, [](const Limit& limit) { return infoOf(limit.metric).time; });
}

std::vector<Limit> Budget::firmest() const {
    std::vector<Limit> firm;
    for (const Limit& limit : limits) {
        const auto fails = [&](const Limit& other) {
            return other.metric == limit.metric && other.severity == Severity::Fail;
        };
        if (fails(limit) || std::ranges::none_of(limits, fails)) firm.push_back(limit);
    }
    return firm;
}

std::optional<double> valueOf(const Summary& asset, const Limit& limit) {
    switch (limit.metric) {
        case Metric::Triangles: return asset.meshes.front().triangles;
        case Metric::Vertices: return asset.meshes.front().vertices;
        case Metric::Bones: return asset.motion ? asset.motion->bones : 0;
        case Metric::Materials: return asset.materials.size();
        case Metric::TextureSize:
            return asset.textures.empty()
                       ? 0
                       : std::ranges::max(asset.textures, {}, &TextureSummary::side).side();
        case Metric::TextureFormats:
            return std::ranges::count_if(asset.textures,
                                         [&](const auto& one) { return !limit.allows(one.format); });
        case Metric::TextureBytes: return asset.textureBytes;
        case Metric::Bytes: return asset.bytes;
        case Metric::Rsp: return asset.frames ? std::nullopt : std::optional(asset.inGame.rsp);
        case Metric::Rdp: return asset.frames ? std::nullopt : std::optional(asset.inGame.rdp);
        case Metric::Frame: return asset.frames ? std::optional(asset.frames->slow) : std::nullopt;
    }
    return std::nullopt;
}

std::vector<Breach> breachesOf(const Summary& asset, const Budget& budget) {
    std::map<Metric, Breach> worst;
    for (const Limit& limit : budget.limits) {
        const double value = valueOf(asset, limit).value_or(0);
        if (value > limit.most && (limit.severity == Severity::Fail || !worst.contains(limit.metric)))
            worst.insert_or_assign(limit.metric, Breach{limit, value});
    }
    std::vector<Breach> breaches;
    breaches.reserve(worst.size());
    for (const auto& entry : worst) breaches.push_back(entry.second);
    return breaches;
}

std::string amountOf(Metric metric, double value) {
    if (infoOf(metric).time) return fmt::format("{:.{}f} ms", value, metric == Metric::Frame ? 2 : 3);
    return fmt::format("{:.0f}", value);
}

}  // namespace n64opt::budget
