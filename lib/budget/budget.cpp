#include "lib/budget/budget.h"

#include <algorithm>

#include <fmt/core.h>

#include "lib/budget/summary.h"

namespace n64opt::pipeline {

bool Limit::allows(TextureFormat format) const {
    return std::ranges::count(formats, format) != 0;
}

bool Budget::limitsTime() const {
    return std::ranges::any_of(limits, [](const Limit& limit) { return infoOf(limit.figure).time; });
}

std::vector<Limit> Budget::firmest() const {
    std::vector<Limit> firm;
    for (const Limit& limit : limits) {
        const auto fails = [&](const Limit& other) {
            return other.figure == limit.figure && other.severity == Severity::Fail;
        };
        if (fails(limit) || std::ranges::none_of(limits, fails)) firm.push_back(limit);
    }
    return firm;
}

std::optional<double> valueOf(const Summary& asset, const Limit& limit) {
    switch (limit.figure) {
        case Figure::Triangles: return asset.meshes.front().triangles;
        case Figure::Vertices: return asset.meshes.front().vertices;
        case Figure::Bones: return asset.motion ? asset.motion->bones : 0;
        case Figure::Materials: return asset.materials.size();
        case Figure::TextureSize:
            return asset.textures.empty()
                       ? 0
                       : std::ranges::max(asset.textures, {}, &TextureSummary::side).side();
        case Figure::TextureFormats:
            return std::ranges::count_if(asset.textures,
                                         [&](const auto& one) { return !limit.allows(one.format); });
        case Figure::TextureBytes: return asset.textureBytes;
        case Figure::Bytes: return asset.bytes;
        case Figure::Rsp: return asset.frames ? std::nullopt : std::optional(asset.inGame.rsp);
        case Figure::Rdp: return asset.frames ? std::nullopt : std::optional(asset.inGame.rdp);
        case Figure::Frame: return asset.frames ? std::optional(asset.frames->slow) : std::nullopt;
    }
    return std::nullopt;
}

std::vector<Breach> breachesOf(const Summary& asset, const Budget& budget) {
    std::map<Figure, Breach> worst;
    for (const Limit& limit : budget.limits) {
        const double value = valueOf(asset, limit).value_or(0);
        if (value > limit.most && (limit.severity == Severity::Fail || !worst.contains(limit.figure)))
            worst.insert_or_assign(limit.figure, Breach{limit, value});
    }
    std::vector<Breach> breaches;
    breaches.reserve(worst.size());
    for (const auto& entry : worst) breaches.push_back(entry.second);
    return breaches;
}

std::string amountOf(Figure figure, double value) {
    if (infoOf(figure).time) return fmt::format("{:.{}f} ms", value, figure == Figure::Frame ? 2 : 3);
    return fmt::format("{:.0f}", value);
}

}  // namespace n64opt::pipeline
