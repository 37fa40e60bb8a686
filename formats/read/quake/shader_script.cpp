#include "formats/read/quake/shader_script.h"

#include <algorithm>
#include <span>

#include <glm/common.hpp>

#include "formats/read/quake/game_files.h"
#include "formats/read/quake/tokens.h"

namespace n64opt::formats::quake {
namespace {

/// The engine's limit.
constexpr std::size_t kMostStages = 8;

/// A keyword and its arguments. One that is missing reads as nothing.
struct Line {
    std::span<const Token> tokens;

    [[nodiscard]] std::string operator[](std::size_t i) const {
        return i < tokens.size() ? plainName(tokens[i].text) : "";
    }
    [[nodiscard]] float number(std::size_t i) const { return numberIn((*this)[i]); }
};

BlendFactor factorNamed(std::string_view name) {
    using enum BlendFactor::Of;
    const bool inverted = name.starts_with("gl_one_minus_");
    if (name.ends_with("src_color")) return {SourceColor, inverted};
    if (name.ends_with("src_alpha")) return {SourceAlpha, inverted};
    if (name.ends_with("dst_color")) return {TargetColor, inverted};
    // The screen's own alpha is 1.
    return name == "gl_zero" || inverted ? kZero : kOne;
}

/// The factors of the source and of the target, from one word that stands for both or from two.
std::pair<BlendFactor, BlendFactor> factorsIn(const Line& line) {
    using enum BlendFactor::Of;
    const std::string first = line[1];
    if (first == "add") return {kOne, kOne};
    if (first == "filter") return {BlendFactor{TargetColor}, kZero};
    if (first == "blend") return {BlendFactor{SourceAlpha}, BlendFactor{SourceAlpha, true}};
    return {factorNamed(first), factorNamed(line[2])};
}

void readBlend(Stage& stage, const Line& line) {
    const auto [source, target] = factorsIn(line);
    stage.source = source;
    stage.target = target;
}

/// Of "wave FORM BASE AMPLITUDE PHASE FREQUENCY", once it is clamped.
float meanOfWave(const Line& line) {
    const float base = line.number(3);
    const float amplitude = line.number(4);
    const float trough = line[2].ends_with("sawtooth") ? base : base - amplitude;
    return (std::clamp(trough, 0.0F, 1.0F) + std::clamp(base + amplitude, 0.0F, 1.0F)) / 2;
}

void readColor(Stage& stage, const Line& line) {
    const std::string kind = line[1];
    stage.vertexColor = kind == "vertex" || kind == "exactvertex" || kind == "lightingdiffuse";
    if (kind == "wave") stage.tint = {glm::vec3(meanOfWave(line)), stage.tint.a};
    if (kind == "const") stage.tint = {line.number(3), line.number(4), line.number(5), stage.tint.a};
    stage.tint = glm::clamp(stage.tint, 0.0F, 1.0F);
}

void readAlpha(Stage& stage, const Line& line) {
    const std::string kind = line[1];
    stage.vertexAlpha = kind == "vertex";
    if (kind == "wave") stage.tint.a = meanOfWave(line);
    if (kind == "const") stage.tint.a = std::clamp(line.number(2), 0.0F, 1.0F);
    // A highlight shows from few directions.
    if (kind == "lightingspecular") stage.tint.a = 0.1F;
}

void readUvChange(Stage& stage, const Line& line) {
    const auto n = [&](std::size_t i) { return line.number(i); };
    if (line[1] == "scale") {
        stage.uvTransform = glm::mat3(n(2), 0, 0, 0, n(3), 0, 0, 0, 1) * stage.uvTransform;
    } else if (line[1] == "transform") {
        stage.uvTransform = glm::mat3(n(2), n(3), 0, n(4), n(5), 0, n(6), n(7), 1) * stage.uvTransform;
    } else {
        stage.moves = true;
    }
}

void readStageLine(Stage& stage, const Line& line) {
    using enum Stage::Mapping;
    using enum Stage::AlphaTest;
    const std::string keyword = line[0];
    if (keyword == "map" || keyword == "clampmap" || keyword == "animmap" || keyword == "clampanimmap") {
        const std::string name = line[keyword.ends_with("animmap") ? 2 : 1];
        stage.clamped = keyword.starts_with("clamp");
        if (name == "$lightmap") stage.mapping = Lightmap;
        stage.image = name.starts_with('$') || name.starts_with('*') ? "" : name;
    } else if (keyword == "blendfunc") {
        readBlend(stage, line);
    } else if (keyword == "alphafunc") {
        stage.alphaTest = line[1] == "gt0" ? AboveZero : line[1] == "lt128" ? BelowHalf : FromHalf;
    } else if (keyword == "rgbgen") {
        readColor(stage, line);
    } else if (keyword == "alphagen") {
        readAlpha(stage, line);
    } else if (keyword == "tcgen" || keyword == "texgen") {
        stage.mapping = line[1] == "lightmap" ? Lightmap : line[1] == "environment" ? Environment : Surface;
    } else if (keyword == "tcmod") {
        readUvChange(stage, line);
    } else if (keyword == "detail") {
        stage.detail = true;
    }
}

void readShaderLine(Shader& shader, const Line& line) {
    const std::string keyword = line[0];
    const std::string first = line[1];
    if (keyword == "cull") {
        shader.twoSided = first == "none" || first == "disable" || first == "twosided";
        shader.insideOut = first.starts_with("back");
    } else if (keyword == "skyparms") {
        shader.sky = true;
        shader.skyBox = first == "-" ? "" : first;
        if (line.number(2) > 0) shader.cloudHeight = line.number(2);
    }
    // A sprite would turn to face the camera.
    shader.twoSided = shader.twoSided || (keyword == "deformvertexes" && first.starts_with("autosprite"));
    shader.noDraw = shader.noDraw || (keyword == "surfaceparm" && first == "nodraw");
    shader.decal = shader.decal || keyword == "polygonoffset";
    shader.portal = shader.portal || keyword == "portal";
}

/// Takes a shader's braces, and all between them, from the front of `rest`.
std::optional<Shader> takeShader(std::span<const Token>& rest) {
    if (rest.empty() || !rest[0].is('{')) return std::nullopt;
    Shader shader;
    int depth = 0;
    while (!rest.empty()) {
        std::size_t taken = 1;
        if (rest[0].is('{')) {
            if (++depth == 2) shader.stages.emplace_back();
        } else if (rest[0].is('}')) {
            --depth;
        } else {
            while (taken < rest.size() && !rest[taken].startsLine && !rest[taken].is('{') &&
                   !rest[taken].is('}'))
                ++taken;
            const Line line{rest.first(taken)};
            depth == 1 ? readShaderLine(shader, line) : readStageLine(shader.stages.back(), line);
        }
        rest = rest.subspan(taken);
        if (depth > 0) continue;
        shader.stages.resize(std::min(shader.stages.size(), kMostStages));
        std::erase_if(shader.stages, [](const Stage& stage) { return stage.detail; });
        return shader;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Shaders> parseShaderScript(std::string_view text) {
    const std::vector<Token> tokens = tokenize(text);
    Shaders shaders;
    for (std::span<const Token> rest = tokens; !rest.empty();) {
        const std::string name = withoutExtension(plainName(rest[0].text));
        rest = rest.subspan(1);
        std::optional<Shader> shader = takeShader(rest);
        if (!shader) return std::nullopt;
        shaders.try_emplace(name, std::move(*shader));
    }
    return shaders;
}

}  // namespace n64opt::formats::quake
