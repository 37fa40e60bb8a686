#include "sample_data/generator/samples.h"

#include <cmath>
#include <numbers>

#include <glm/ext/matrix_transform.hpp>
#include <stb_perlin.h>

#include "lib/scene/geometry.h"
#include "sample_data/generator/shapes.h"

namespace n64opt::samples {
namespace {

using glm::vec2;
using glm::vec3;
using glm::vec4;

/// Noise that repeats with the image, in so many cells across and down.
float noise(vec2 uv, int across, int down, float seed = 0) {
    return stb_perlin_noise3(uv.x * static_cast<float>(across), uv.y * static_cast<float>(down), seed + 0.5F,
                             across, down, 0);
}

Material textured(const char* name, std::shared_ptr<SourceImage> image) {
    Material material;
    material.name = name;
    material.image = std::move(image);
    return material;
}

void turn(std::span<Face> faces, double degrees, glm::dvec3 axis) {
    transformFaces(faces, glm::rotate(glm::dmat4(1), glm::radians(degrees), axis));
}

/// A textured prop: planks with grain and nails, in a frame of beams with a brace across each side.
Mesh crate() {
    Mesh mesh = emptyMesh(textured(
        "planks", paintImage("planks", 128, 128, [](vec2 uv) {
            const float plank = std::floor(uv.x * 4);
            const float across = glm::fract(uv.x * 4);
            const float grain =
                0.22F * noise(uv, 32, 2, plank) + 0.1F * noise(uv, 64, 8) + 0.07F * std::sin(plank * 7);
            const float gap = glm::smoothstep(0.0F, 0.1F, std::min(across, 1 - across));
            const bool nail = glm::length(vec2((across - 0.5F) / 4, std::abs(uv.y - 0.5F) - 0.36F)) < 0.022F;
            return vec4(nail ? vec3(0.25F) : vec3(0.78F, 0.57F, 0.33F) * (1 + grain) * (0.35F + 0.65F * gap),
                        1);
        })));
    addBox(mesh, {{-0.46F, 0.04F, -0.46F}, {0.46F, 0.96F, 0.46F}});

    mesh.materials.push_back(textured(
        "beams", paintImage("beams", 64, 64, [](vec2 uv) {
            return vec4(vec3(0.5F, 0.32F, 0.18F) * (1 + 0.35F * noise(uv, 8, 2) + 0.15F * noise(uv, 16, 4)),
                        1);
        })));
    const auto addBeam = [&](float halfLength, float halfWidth) {
        return addBox(mesh, {{-halfWidth, -halfLength, -halfWidth}, {halfWidth, halfLength, halfWidth}});
    };
    for (int side = 0; side < 4; ++side) {
        const std::size_t first = mesh.faces.size();
        translate(addBeam(0.5F, 0.06F), {0.44F, 0.5F, 0.44F});
        for (const float height : {0.06F, 0.94F}) {
            const std::span<Face> rail = addBeam(0.38F, 0.06F);
            turn(rail, 90, {0, 0, 1});
            translate(rail, {0, height, 0.44F});
        }
        const std::span<Face> brace = addBeam(0.56F, 0.05F);
        turn(brace, 45, {0, 0, 1});
        translate(brace, {0, 0.5F, 0.435F});
        turn(std::span(mesh.faces).subspan(first), 90.0 * side, {0, 1, 0});
    }
    return mesh;
}

/// A palette-coloured prop, made as much downloadable art is: UVs on a large image of swatches, double-sided
/// throughout, and built of closed pieces that sink into each other.
Mesh lighthouse() {
    enum Swatch : std::uint8_t { White, Red, Rock, Iron, Lamp, Door, Grass, Glass };
    Mesh mesh =
        emptyMesh(textured("palette", paintImage("palette", 256, 256, [](vec2 uv) {
                               constexpr std::array<vec3, 8> kColors{{{0.95F, 0.93F, 0.88F},
                                                                      {0.82F, 0.2F, 0.17F},
                                                                      {0.55F, 0.55F, 0.6F},
                                                                      {0.2F, 0.22F, 0.27F},
                                                                      {1, 0.87F, 0.35F},
                                                                      {0.45F, 0.28F, 0.15F},
                                                                      {0.4F, 0.65F, 0.3F},
                                                                      {0.3F, 0.5F, 0.7F}}};
                               const auto swatch = static_cast<std::size_t>(uv.x * 8);
                               return vec4(kColors[swatch] * (swatch == Rock ? 1 - 0.5F * uv.y : 1), 1);
                           })));
    const auto uvOf = [](Swatch swatch) {
        const float u = (static_cast<float>(swatch) + 0.5F) / 8;
        return UvBox{{u, 0.1F}, {u, 0.9F}};
    };
    const auto addRound = [&](Swatch swatch, std::initializer_list<vec2> outline, int sides = 20) {
        return addLathe(mesh, outline, sides, false, uvOf(swatch));
    };

    addRound(Rock, {{0, 0}, {2.9F, 0}, {2.7F, 0.5F}, {2.3F, 0.9F}}, 9);
    addRound(Grass, {{2.3F, 0.9F}, {1.9F, 1.05F}, {0, 1.1F}}, 9);
    for (int band = 0; band < 5; ++band) {
        const auto at = [](int i) {
            return vec2(1.35F - 0.11F * static_cast<float>(i), 1 + static_cast<float>(i));
        };
        addRound(band % 2 == 0 ? White : Red, {{0, at(band).y}, at(band), at(band + 1), {0, at(band + 1).y}});
    }
    addRound(Iron, {{0, 5.8F}, {0.8F, 5.8F}, {1.25F, 6.1F}, {1.25F, 6.22F}, {0, 6.22F}});
    addRound(Iron, {{1.14F, 6.6F}, {1.22F, 6.6F}, {1.22F, 6.68F}, {1.14F, 6.68F}, {1.14F, 6.6F}});
    addRound(Lamp, {{0, 6.2F}, {0.6F, 6.2F}, {0.6F, 7.2F}, {0, 7.2F}}, 10);
    addRound(Red, {{0, 7.15F}, {0.95F, 7.15F}, {0.45F, 7.7F}, {0, 8.1F}});
    for (int post = 0; post < 10; ++post) {
        turn(addBox(mesh, {{-0.035F, 6.2F, 1.145F}, {0.035F, 6.62F, 1.215F}}, uvOf(Iron)), 36.0 * post,
             {0, 1, 0});
        if (post % 2 == 0)
            turn(addBox(mesh, {{-0.04F, 6.2F, 0.56F}, {0.04F, 7.2F, 0.64F}}, uvOf(Iron)), 36.0 * post,
                 {0, 1, 0});
    }
    addBox(mesh, {{-0.3F, 1, 1}, {0.3F, 1.9F, 1.4F}}, uvOf(Door));
    for (const float degrees : {0.0F, 120.0F, 240.0F}) {
        turn(addBox(mesh, {{-0.15F, 3.25F, 0.9F}, {0.15F, 3.75F, 1.13F}}, uvOf(Glass)), degrees, {0, 1, 0});
        turn(addBox(mesh, {{-0.13F, 5.2F, 0.7F}, {0.13F, 5.6F, 0.91F}}, uvOf(Glass)), degrees + 60,
             {0, 1, 0});
    }
    for (Face& face : mesh.faces) face.twoSided = true;
    return mesh;
}

/// A cut-out tree: a palm, whose fronds are bent strips with their leaflets in the texture's alpha.
Mesh palm() {
    Mesh mesh = emptyMesh(textured(
        "bark", paintImage("bark", 32, 32, [](vec2 uv) {
            return vec4(
                vec3(0.6F, 0.45F, 0.3F) * (0.6F + 0.5F * glm::fract(uv.y * 2) + 0.25F * noise(uv, 8, 4)), 1);
        })));
    std::vector<vec2> outline{{0, 0}};
    for (int ring = 0; ring <= 6; ++ring)
        outline.emplace_back(0.13F + 0.16F / static_cast<float>(1 + ring), 0.65F * static_cast<float>(ring));
    outline.emplace_back(0, 4.05F);
    const auto lean = [](float height) { return 0.04F * height * height; };
    for (Face& face : addLathe(mesh, outline, 8, true, {{0, 0}, {2, 8}})) {
        for (Corner& corner : face.corners) corner.position.x += lean(corner.position.y);
    }

    Material& fronds = mesh.materials.emplace_back(textured(
        "fronds", paintImage("fronds", 128, 256, [](vec2 uv) {
            const float out = std::abs(uv.x - 0.5F) * 2;
            const float width = std::sqrt(std::sin(std::numbers::pi_v<float> * (0.02F + 0.9F * uv.y)));
            const float leaflet = glm::fract((uv.y + 0.14F * out) * 9);
            const bool solid = out < 0.1F || (out < width && leaflet < 1 - 0.65F * out / width);
            return vec4(glm::mix(vec3(0.5F, 0.7F, 0.22F), vec3(0.12F, 0.42F, 0.16F),
                                 std::min(out * 1.5F + 0.3F * leaflet, 1.0F)),
                        solid ? 1 : 0);
        })));
    fronds.layer = Layer::Cutout;
    fronds.wraps = {Wrap::Clamp, Wrap::Clamp};
    for (int frond = 0; frond < 11; ++frond) {
        const std::size_t first = mesh.faces.size();
        const float lift = frond % 2 == 0 ? 2.2F : 1.0F;
        const auto at = [&](float along, float side) {
            return vec3(side * 0.5F, lift * along - 1.9F * along * along, 2.1F * along);
        };
        for (int piece = 0; piece < 4; ++piece) {
            const float from = static_cast<float>(piece) / 4;
            const float to = from + 0.25F;
            for (Face& face : addQuad(mesh, {at(from, 1), at(from, -1), at(to, -1), at(to, 1)},
                                      {{0, 1 - to}, {1, 1 - from}})) {
                face.twoSided = true;
                for (Corner& corner : face.corners)
                    corner.normal = glm::normalize(vec3(0, 1.5F, corner.position.z));
            }
        }
        turn(std::span(mesh.faces).subspan(first), 360.0 / 11 * frond, {0, 1, 0});
        translate(std::span(mesh.faces).subspan(first), {lean(4), 3.95F, 0});
    }
    return mesh;
}

}  // namespace

std::map<std::string, Mesh> all() {
    return {{"crate", crate()}, {"lighthouse", lighthouse()}, {"palm", palm()}};
}

}  // namespace n64opt::samples
