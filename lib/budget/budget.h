// Limits on what an asset may cost.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/image/texture.h"
#include "lib/judge/standard_views.h"

namespace n64opt::budget {

struct Summary;

enum class Metric : std::uint8_t {
    Triangles,
    Vertices,
    Bones,
    Materials,
    TextureSize,
    TextureFormats,
    TextureBytes,
    Bytes,
    Rsp,
    Rdp,
    Frame,
};

struct MetricInfo {
    Metric metric;
    std::string_view key;
    std::string_view label;
    std::string_view help;
    bool time = false;  ///< In simulated milliseconds. The others are counts.
};

inline constexpr std::array kMetrics{
    MetricInfo{Metric::Triangles, "triangles", "triangles", "Of the full mesh, as built"},
    MetricInfo{Metric::Vertices, "vertices", "vertices", "Loaded to draw the full mesh"},
    MetricInfo{Metric::Bones, "bones", "bones", "That are kept"},
    MetricInfo{Metric::Materials, "materials", "materials", "Of the full mesh, as built"},
    MetricInfo{Metric::TextureSize, "texture_size", "texture size", "The longest side of any texture"},
    MetricInfo{Metric::TextureFormats, "texture_formats", "textures in other formats", "The formats allowed"},
    MetricInfo{Metric::TextureBytes, "texture_bytes", "texture bytes", "All texels and palettes"},
    MetricInfo{Metric::Bytes, "bytes", "bytes", "The whole binary, without clips"},
    MetricInfo{Metric::Rsp, "rsp_ms", "RSP time", "A model's simulated RSP time at `pixels`", true},
    MetricInfo{Metric::Rdp, "rdp_ms", "RDP time", "A model's simulated RDP time at `pixels`", true},
    MetricInfo{Metric::Frame, "frame_ms", "frame time",
               "The simulated time that 95% of a level's views keep to", true},
};

[[nodiscard]] constexpr const MetricInfo& infoOf(Metric metric) {
    return kMetrics[static_cast<std::size_t>(metric)];
}

enum class Severity : std::uint8_t { Warn, Fail };
inline constexpr EnumNames<Severity, 2> kSeverityNames{{"warn", "fail"}};

struct Limit {
    Metric metric;
    Severity severity;
    double most = 0;
    std::vector<TextureFormat> formats = {};  ///< For `TextureFormats`, those that do not count.

    [[nodiscard]] bool allows(TextureFormat format) const;
};

struct Budget {
    std::vector<Limit> limits;
    double pixels = judge::kStandardSizes.front();  ///< The size on screen that a model's times are for.
    bool fit = false;

    [[nodiscard]] bool limitsTime() const;
    /// For each figure, the limit that fails, or else the one that warns.
    [[nodiscard]] std::vector<Limit> firmest() const;
};

/// Nothing for a figure that such an asset does not have.
[[nodiscard]] std::optional<double> valueOf(const Summary& asset, const Limit& limit);

struct Breach {
    Limit limit;
    double value;
};

/// The most severe for each figure.
[[nodiscard]] std::vector<Breach> breachesOf(const Summary& asset, const Budget& budget);

/// With its unit, if it is a time.
[[nodiscard]] std::string amountOf(Metric metric, double value);

}  // namespace n64opt::budget
