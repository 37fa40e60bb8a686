#include "formats/read/quake/sky.h"

#include <fmt/core.h>
#include <glm/trigonometric.hpp>

#include "formats/read/quake/bsp_file.h"
#include "formats/read/quake/shader_look.h"
#include "lib/scene/level.h"

namespace n64opt::formats::quake {
namespace {

/// Each side has this many textures each way, and each texture this many tiles.
constexpr int kTextures = 2;
constexpr int kTiles = 2;
constexpr int kTexels = 40;
constexpr int kSamples = 3;
/// The engine's clouds lie on a sphere around a planet of this radius.
constexpr float kPlanetRadius = 4096;

/// In Quake's axes, as the engine lays its box out.
struct Side {
    const char* suffix;
    glm::vec3 forward;
    glm::vec3 right;
    glm::vec3 down;

    [[nodiscard]] glm::vec3 at(glm::vec2 uv) const {
        return forward + right * (2 * uv.x - 1) + down * (2 * uv.y - 1);
    }
};
const std::array<Side, 6> kSides{{{"rt", {1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
                                  {"lf", {-1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
                                  {"bk", {0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
                                  {"ft", {0, -1, 0}, {-1, 0, 0}, {0, 0, -1}},
                                  {"up", {0, 0, 1}, {0, -1, 0}, {1, 0, 0}},
                                  {"dn", {0, 0, -1}, {0, -1, 0}, {-1, 0, 0}}}};

glm::vec2 cloudUv(glm::vec3 direction, float height) {
    // Below the horizon they are mirrored.
    const glm::vec3 up = glm::normalize(glm::vec3(direction.x, direction.y, std::abs(direction.z)));
    const float along = up.z * kPlanetRadius;
    const float reach = std::sqrt(along * along + height * (2 * kPlanetRadius + height)) - along;
    return glm::acos(glm::clamp(glm::vec2(up) * reach / (kPlanetRadius + height), -1.0F, 1.0F));
}

class SidePainter {
public:
    SidePainter(const Shader& shader, const Side& side, ShaderLibrary& library)
        : shader_(shader), side_(side) {
        const std::string name = fmt::format("{}_{}", shader.skyBox, side.suffix);
        // Maps leave out the sides that their clouds cover, or that cannot be seen.
        if (!shader.skyBox.empty() && (library.findImage(name) || shader.stages.empty()))
            box_ = &library.smallImage(name);
        for (const Stage& stage : shader.stages) clouds_.push_back(&library.smallImage(stage.image));
    }

    /// Neighbouring textures share their edge texels, so that no seam shows.
    [[nodiscard]] Image paint(glm::vec2 corner) const {
        Image image(kTexels, kTexels);
        for (int i = 0; i < std::ssize(image.pixels); ++i) {
            glm::vec3 sum(0);
            for (int k = 0; k < kSamples * kSamples; ++k) {
                const glm::vec2 within =
                    (glm::vec2(k % kSamples, k / kSamples) + 0.5F) / float{kSamples} - 0.5F;
                const glm::vec2 texel = glm::vec2(i % kTexels, i / kTexels) + within;
                sum += colorAt((corner + texel / (kTexels - 1.0F)) / float{kTextures});
            }
            image.pixels[i] = roundColor(glm::vec4(sum / float{kSamples * kSamples}, 1) * 255.0F);
        }
        return image;
    }

private:
    [[nodiscard]] glm::vec3 colorAt(glm::vec2 uv) const {
        glm::vec3 color(0);
        if (box_ != nullptr) color = sampleImage(*box_, uv, {Wrap::Clamp, Wrap::Clamp}) / 255.0F;
        const glm::vec3 onClouds(cloudUv(side_.at(uv), std::min(shader_.cloudHeight, kFarthestCoordinate)),
                                 1);
        for (std::size_t i = 0; i < clouds_.size(); ++i) {
            const Stage& stage = shader_.stages[i];
            const glm::vec2 at = glm::fract(glm::vec2(stage.uvTransform * onClouds));
            if (glm::any(glm::isnan(at))) continue;
            color =
                glm::clamp(drawStage(stage, sampleImage(*clouds_[i], at, {}) / 255.0F, color), 0.0F, 1.0F);
        }
        return color;
    }

    const Shader& shader_;
    const Side& side_;
    const Image* box_ = nullptr;
    std::vector<const Image*> clouds_;
};

void addTiles(Mesh& sky, const Side& side, glm::vec2 texture) {
    for (int tile = 0; tile < kTiles * kTiles; ++tile) {
        const auto corner = [&](int across, int down) {
            const glm::vec2 within = glm::vec2(tile % kTiles + across, tile / kTiles + down) / float{kTiles};
            return Corner{.position = withYUp(side.at((texture + within) / float{kTextures})) * kSkyReach,
                          .uv = (within * (kTexels - 1.0F) + 0.5F) / float{kTexels}};
        };
        const auto material = static_cast<std::uint32_t>(sky.materials.size() - 1);
        const auto part = static_cast<std::uint32_t>(sky.parts.size());
        sky.parts.emplace_back();
        sky.faces.push_back({{corner(0, 0), corner(0, 1), corner(1, 1)}, material, part});
        sky.faces.push_back({{corner(0, 0), corner(1, 1), corner(1, 0)}, material, part});
    }
}

}  // namespace

Mesh paintSky(const Shader& shader, ShaderLibrary& library) {
    Mesh sky;
    for (const Side& side : kSides) {
        const SidePainter painter(shader, side, library);
        for (int i = 0; i < kTextures * kTextures; ++i) {
            const glm::vec2 texture(i % kTextures, i / kTextures);
            Material& material = sky.materials.emplace_back();
            material.name = "sky";
            material.image = std::make_shared<SourceImage>(
                SourceImage{"sky", painter.paint(texture), TextureFormat::Rgba16});
            material.wraps = {Wrap::Clamp, Wrap::Clamp};
            material.shading = Shading::Unlit;
            material.role = Role::Backdrop;
            addTiles(sky, side, texture);
        }
    }
    return sky;
}

}  // namespace n64opt::formats::quake
