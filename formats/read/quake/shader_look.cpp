#include "formats/read/quake/shader_look.h"

#include <algorithm>

#include <glm/gtx/component_wise.hpp>
#include <glm/matrix.hpp>

namespace n64opt::formats::quake {
namespace {

bool passes(Stage::AlphaTest test, float alpha) {
    using enum Stage::AlphaTest;
    // Averaging has spread the edge of what was above zero.
    return test == None || (test == AboveZero ? alpha > 0.2F : (test == FromHalf) == (alpha >= 0.5F));
}

bool isPainted(const Stage& stage) {
    return stage.mapping == Stage::Mapping::Surface && !stage.image.empty() &&
           std::isnormal(glm::determinant(stage.uvTransform));
}

/// The stage whose coordinates the result keeps: the first that stands still, or else the first.
const Stage* leadingStage(const Shader& shader) {
    const Stage* leader = nullptr;
    for (const Stage& stage : shader.stages) {
        if (isPainted(stage) && (leader == nullptr || (leader->moves && !stage.moves))) leader = &stage;
    }
    return leader;
}

/// A stage's texels, by the leading stage's coordinates.
class StageImage {
public:
    StageImage(const Stage& stage, const Stage* leader, ShaderLibrary& library) {
        if (stage.mapping == Stage::Mapping::Lightmap) return;
        const Image& image = library.smallImage(stage.image);
        if (isPainted(stage) && leader != nullptr) {
            // The result must tile, so each stage repeats a whole number of times in it.
            const glm::mat3 relative = stage.uvTransform * glm::inverse(leader->uvTransform);
            repeats_ = glm::max(glm::round(glm::abs(glm::vec2(relative[0][0], relative[1][1]))), 1.0F);
            if (glm::all(glm::lessThanEqual(repeats_, glm::vec2(kMostRepeats)))) image_ = &image;
        }
        // A reflection, or a pattern too fine to keep, shows as its mean.
        mean_ = {};
        for (const Rgba& pixel : image.pixels) mean_ += toVector(pixel);
        mean_ /= 255.0F * static_cast<float>(image.pixels.size());
    }

    [[nodiscard]] glm::vec4 at(glm::vec2 uv) const {
        return image_ == nullptr ? mean_ : sampleImage(*image_, uv * repeats_, {}) / 255.0F;
    }
    [[nodiscard]] glm::ivec2 size() const {
        return image_ == nullptr ? glm::ivec2(1) : glm::ivec2(image_->width, image_->height);
    }

private:
    static constexpr float kMostRepeats = 4;
    const Image* image_ = nullptr;
    glm::vec2 repeats_{1};
    glm::vec4 mean_{1};
};

Layer layerOf(const Shader& shader) {
    const auto covers = [](const Stage& stage) {
        return !stage.blends() && stage.alphaTest == Stage::AlphaTest::None;
    };
    if (shader.portal || std::ranges::any_of(shader.stages, covers)) return Layer::Opaque;
    const Stage& first = shader.stages[0];
    const bool cutOut = first.alphaTest != Stage::AlphaTest::None &&
                        (!first.blends() || first.source.of == BlendFactor::Of::SourceAlpha);
    return cutOut ? Layer::Cutout : Layer::Translucent;
}

/// Draws the stages, in white light, over black and over white. The difference is what shows through.
///
/// The RDP's sum wraps round where it should clamp, so what adds light is blended instead, with as much alpha
/// as it has brightness. That is exact over black and never darker than itself.
glm::vec4 flatten(const Shader& shader, std::span<const StageImage> images, Layer layer, glm::vec2 uv) {
    glm::vec3 overBlack(0);
    glm::vec3 overWhite(1);
    for (std::size_t i = 0; i < images.size(); ++i) {
        Stage const& stage = shader.stages[i];
        glm::vec4 texel = images[i].at(uv);
        // Where vertices choose between two images, each gets half.
        if (i > 0 && stage.vertexAlpha) texel.a /= 2;
        overBlack = drawStage(stage, texel, overBlack);
        overWhite = drawStage(stage, texel, overWhite);
    }
    const glm::vec3 color = glm::clamp(overBlack, 0.0F, 1.0F);
    if (layer == Layer::Opaque) return {color, 1};
    if (layer == Layer::Cutout)
        return {color, passes(shader.stages[0].alphaTest, images[0].at(uv).a) ? 1 : 0};
    const float alpha = std::clamp(1 - glm::compAdd(overWhite - overBlack) / 3, glm::compMax(color), 1.0F);
    return {alpha > 0 ? color / alpha : color, alpha};
}

Image flattened(const Shader& shader, const Stage* leader, Layer layer, ShaderLibrary& library) {
    std::vector<StageImage> images;
    glm::ivec2 size(1);
    for (const Stage& stage : shader.stages)
        size = glm::max(size, images.emplace_back(stage, leader, library).size());
    Image image(size.x, size.y);
    for (int i = 0; i < std::ssize(image.pixels); ++i) {
        const glm::vec2 uv = (glm::vec2(i % size.x, i / size.x) + 0.5F) / glm::vec2(size);
        image.pixels[i] = roundColor(flatten(shader, images, layer, uv) * 255.0F);
    }
    return image;
}

}  // namespace

glm::vec3 drawStage(const Stage& stage, glm::vec4 texel, glm::vec3 target) {
    const glm::vec4 source = texel * stage.tint;
    if (!passes(stage.alphaTest, source.a)) return target;
    const auto weight = [&](BlendFactor factor) {
        const std::array values{glm::vec3(0), glm::vec3(source), glm::vec3(source.a), target};
        const glm::vec3 value = values[static_cast<std::size_t>(factor.of)];
        return factor.inverted ? 1.0F - value : value;
    };
    return glm::vec3(source) * weight(stage.source) + target * weight(stage.target);
}

std::optional<Look> lookOf(const Shader& shader, const std::string& name, ShaderLibrary& library) {
    Look look;
    Material& material = look.material;
    material.name = name;
    material.shading = Shading::Unlit;
    if (shader.sky) {
        material.role = Role::SkyWindow;
        return look;
    }
    if (shader.noDraw || shader.stages.empty()) return std::nullopt;

    const Stage* leader = leadingStage(shader);
    material.layer = layerOf(shader);
    Image image = flattened(shader, leader, material.layer, library);
    const auto [least, most] = std::ranges::minmax(image.pixels, {}, [](Rgba pixel) { return pixel[3]; });
    if (most[3] < 4) return std::nullopt;
    look.vertexAlpha = shader.stages[0].vertexAlpha && material.layer == Layer::Translucent;
    if (least[3] > 250 && !look.vertexAlpha) material.layer = Layer::Opaque;
    if (leader == nullptr || std::ranges::count(image.pixels, least) == std::ssize(image.pixels)) {
        look.color = toVector(least) / 255.0F;
    } else {
        look.uvTransform = leader->uvTransform;
        material.wraps.fill(leader->clamped ? Wrap::Clamp : Wrap::Repeat);
        material.image = std::make_shared<SourceImage>(SourceImage{name, std::move(image), std::nullopt});
    }
    for (const Stage& stage : shader.stages) {
        if (stage.vertexColor) look.light = std::max(look.light, Look::Light::Vertices);
        if (stage.mapping != Stage::Mapping::Lightmap) continue;
        look.light = Look::Light::Lightmap;
        look.lightmapImage = stage.image;
    }
    material.vertexColors = look.light != Look::Light::None && material.image;
    return look;
}

}  // namespace n64opt::formats::quake
