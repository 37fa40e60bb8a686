// Shader scripts, as far as they bear on a still picture.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>

namespace n64opt::formats::quake {

/// What a colour is multiplied by when a stage is blended over those before it.
struct BlendFactor {
    enum class Of : std::uint8_t { Nothing, SourceColor, SourceAlpha, TargetColor };
    Of of = Of::Nothing;
    bool inverted = false;  ///< One minus that.

    bool operator==(const BlendFactor&) const = default;
};
inline constexpr BlendFactor kZero{};
inline constexpr BlendFactor kOne{BlendFactor::Of::Nothing, true};

struct Stage {
    enum class Mapping : std::uint8_t { Surface, Lightmap, Environment };
    enum class AlphaTest : std::uint8_t { None, AboveZero, BelowHalf, FromHalf };

    std::string image;  ///< Empty for white, and for the map's own lightmap.
    Mapping mapping = Mapping::Surface;
    glm::mat3 uvTransform{1};
    bool clamped = false;
    bool moves = false;
    bool detail = false;
    BlendFactor source = kOne;
    BlendFactor target = kZero;
    AlphaTest alphaTest = AlphaTest::None;
    glm::vec4 tint{1};  ///< The mean of one that pulses.
    bool vertexColor = false;
    bool vertexAlpha = false;

    [[nodiscard]] bool blends() const { return source != kOne || target != kZero; }
};

struct Shader {
    std::vector<Stage> stages;
    bool twoSided = false;
    bool insideOut = false;  ///< Only its back is drawn.
    bool decal = false;
    bool noDraw = false;
    bool portal = false;
    bool sky = false;
    std::string skyBox;  ///< What the names of its six images begin with.
    float cloudHeight = 512;
};

/// By their names, in lower case and with no extension.
using Shaders = std::map<std::string, Shader>;

/// Of two shaders with one name, the first counts. Empty if the braces do not match.
[[nodiscard]] std::optional<Shaders> parseShaderScript(std::string_view text);

}  // namespace n64opt::formats::quake
