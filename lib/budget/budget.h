// Limits on what an asset may cost.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/scene/camera.h"
#include "lib/image/texture.h"

namespace n64opt::pipeline {

struct Summary;

enum class Figure : std::uint8_t {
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

struct FigureInfo {
    Figure figure;
    std::string_view key;
    std::string_view label;
    std::string_view help;
    bool time = false;  ///< In simulated milliseconds. The others are counts.
};

inline constexpr std::array kFigures{
    FigureInfo{Figure::Triangles, "triangles", "triangles", "Of the full mesh, as built"},
    FigureInfo{Figure::Vertices, "vertices", "vertices", "Loaded to draw the full mesh"},
    FigureInfo{Figure::Bones, "bones", "bones", "That are kept"},
    FigureInfo{Figure::Materials, "materials", "materials", "Of the full mesh, as built"},
    FigureInfo{Figure::TextureSize, "texture_size", "texture size", "The longest side of any texture"},
    FigureInfo{Figure::TextureFormats, "texture_formats", "textures in other formats", "The formats allowed"},
    FigureInfo{Figure::TextureBytes, "texture_bytes", "texture bytes", "All texels and palettes"},
    FigureInfo{Figure::Bytes, "bytes", "bytes", "The whole binary, without clips"},
    FigureInfo{Figure::Rsp, "rsp_ms", "RSP time", "A model's simulated RSP time at `pixels`", true},
    FigureInfo{Figure::Rdp, "rdp_ms", "RDP time", "A model's simulated RDP time at `pixels`", true},
    FigureInfo{Figure::Frame, "frame_ms", "frame time",
               "The simulated time that 95% of a level's views keep to", true},
};

[[nodiscard]] constexpr const FigureInfo& infoOf(Figure figure) {
    return kFigures[static_cast<std::size_t>(figure)];
}

enum class Severity : std::uint8_t { Warn, Fail };
inline constexpr EnumNames<Severity, 2> kSeverityNames{{"warn", "fail"}};

struct Limit {
    Figure figure;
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
[[nodiscard]] std::string amountOf(Figure figure, double value);

}  // namespace n64opt::pipeline
