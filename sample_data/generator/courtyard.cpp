#include "sample_data/generator/courtyard.h"

#include <cmath>
#include <numbers>

#include "formats/write/png.h"
#include "sample_data/generator/map_builder.h"
#include "sample_data/generator/shapes.h"

namespace n64opt::samples {
namespace {

constexpr std::string_view kScript = R"(textures/sky
{
    surfaceparm sky
    skyParms - 512 -
    {
        map textures/clouds.png
        tcMod scale 3 3
        tcMod scroll 0.01 0.02
    }
}

textures/grate
{
    cull none
    {
        map textures/grate.png
        alphaFunc GE128
        rgbGen vertex
    }
}

textures/water
{
    {
        map textures/water.png
        blendFunc blend
    }
}

textures/flame
{
    cull none
    {
        map textures/flame.png
        blendFunc add
    }
}
)";

/// Smooth, tiling, and from 0 to 1.
float waves(glm::vec2 uv) {
    const glm::vec2 at = uv * (2 * std::numbers::pi_v<float>);
    return 0.5F + 0.2F * std::sin(at.x + 1.5F * std::sin(at.y)) +
           0.2F * std::sin(2 * at.y + std::sin(3 * at.x)) + 0.1F * std::sin(5 * at.x + 3 * at.y);
}

/// Courses of stones, each a shade of its own.
glm::vec4 masonry(glm::vec2 uv, glm::vec2 stones, float stagger, glm::vec3 color) {
    glm::vec2 at = uv * stones;
    at.x = std::fmod(at.x + stagger * std::floor(at.y), stones.x);
    const glm::vec2 within = glm::fract(at) / stones;
    const float shade = glm::fract(0.618F * std::floor(at.x) + 0.377F * std::floor(at.y));
    return {color * (std::min(within.x, within.y) < 0.03F ? 0.55F : 0.8F + 0.2F * shade), 1};
}

void addImages(std::map<std::string, Bytes>& files) {
    const auto add = [&](const std::string& name, const std::function<glm::vec4(glm::vec2)>& paint) {
        files["textures/" + name + ".png"] = formats::encodePng(paintImage(name, 64, 64, paint)->image);
    };
    add("brick", [](glm::vec2 uv) { return masonry(uv, {3, 6}, 0.5F, {0.85F, 0.55F, 0.42F}); });
    add("stone", [](glm::vec2 uv) { return masonry(uv, {2, 4}, 0.5F, {0.85F, 0.82F, 0.74F}); });
    add("tiles", [](glm::vec2 uv) { return masonry(uv, {2, 2}, 0, {0.7F, 0.72F, 0.7F}); });
    add("planks", [](glm::vec2 uv) { return masonry(uv, {6, 1}, 0, {0.62F, 0.44F, 0.26F}); });
    add("clouds", [](glm::vec2 uv) {
        return glm::mix(glm::vec4(0.35F, 0.55F, 0.9F, 1), glm::vec4(1),
                        glm::smoothstep(0.5F, 0.9F, waves(uv)));
    });
    add("water",
        [](glm::vec2 uv) { return glm::vec4(glm::vec3(0.2F, 0.5F, 0.7F) + 0.2F * waves(uv), 0.55F); });
    add("grate", [](glm::vec2 uv) {
        const glm::vec2 within = glm::fract(uv * 4.0F + 0.125F);
        return glm::vec4(0.4F, 0.4F, 0.45F, std::min(within.x, within.y) < 0.25F ? 1 : 0);
    });
    add("flame", [](glm::vec2 uv) {
        const float heat = 1 - glm::length((uv - glm::vec2(0.5F, 0.7F)) *
                                           glm::vec2(2.2F / (uv.y + 0.1F), uv.y < 0.7F ? 1.5F : 3.5F));
        return glm::vec4(glm::clamp(heat * glm::vec3(2.5F, 1.5F, 0.5F), 0.0F, 1.0F), 1);
    });
}

void addColumn(MapBuilder& map, glm::vec2 at) {
    const std::array<glm::vec2, 9> ring{
        {{1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}}};
    std::vector<glm::vec3> points;
    for (const float height : {192.0F, 96.0F, 0.0F}) {
        for (const glm::vec2 around : ring) points.emplace_back(at + around * 24.0F, height);
    }
    map.addPatch("textures/stone", points, ring.size());
}

void addTorch(MapBuilder& map, glm::vec3 at) {
    for (const glm::vec3 across : {glm::vec3(12, 0, 0), glm::vec3(0, 12, 0)}) {
        const glm::vec3 up(0, 0, 20);
        map.addQuad("textures/flame",
                    {at - across - up, at + across - up, at + across + up, at - across + up}, true);
    }
    map.lamps.push_back({at, {0.9F, 0.6F, 0.3F}});
}

/// A yard with a pool under the sky, and a hall of columns that a gate and a bent passage lead to.
Bsp courtyard() {
    MapBuilder map;
    const auto addRoom = [&](const Box& box, const std::string& wall, const std::string& floor,
                             const std::string& ceiling) {
        map.rooms.push_back({box, "textures/" + wall, "textures/" + floor, "textures/" + ceiling});
    };
    addRoom({{-384, -384, 0}, {384, 384, 192}}, "brick", "tiles", "sky");
    addRoom({{-384, -384, 192}, {384, 384, 320}}, "sky", "tiles", "sky");
    addRoom({{-128, -128, -48}, {128, 128, 0}}, "stone", "tiles", "stone");
    addRoom({{384, -64, 0}, {448, 64, 128}}, "stone", "tiles", "stone");
    addRoom({{448, -256, 0}, {1088, 256, 192}}, "stone", "tiles", "planks");
    addRoom({{-64, 384, 0}, {64, 640, 128}}, "brick", "tiles", "planks");
    addRoom({{64, 512, 0}, {960, 640, 128}}, "brick", "tiles", "planks");
    addRoom({{832, 256, 0}, {960, 512, 128}}, "brick", "tiles", "planks");

    map.addQuad("textures/water", {{{-128, -128, -12}, {128, -128, -12}, {128, 128, -12}, {-128, 128, -12}}},
                true);
    map.addQuad("textures/grate", {{{-64, 400, 0}, {64, 400, 0}, {64, 400, 128}, {-64, 400, 128}}}, true);
    for (const glm::vec2 at : {glm::vec2(640, -128), {640, 128}, {896, -128}, {896, 128}}) addColumn(map, at);
    for (const glm::vec3 at :
         {glm::vec3(1056, 0, 96), {768, -232, 96}, {448, 616, 80}, {0, 616, 80}, {360, 104, 96}})
        addTorch(map, at);
    map.lamps.push_back({{-200, -240, 300}, {2.6F, 2.5F, 2.2F}});
    map.addMover("func_door", "textures/planks", {{408, -64, 0}, {424, 64, 128}});
    map.addEntity("info_player_deathmatch", {-300, -220, 24}, 35);
    map.addEntity("info_player_deathmatch", {1000, 40, 24}, 185);
    map.addEntity("info_player_deathmatch", {200, 576, 24}, 0);
    map.addEntity("item_health", {768, 0, 24});
    return map.compile();
}

}  // namespace

std::map<std::string, Bytes> courtyardFiles() {
    std::map<std::string, Bytes> files{{"maps/courtyard.bsp", writeBsp(courtyard())},
                                       {"scripts/courtyard.shader", {kScript.begin(), kScript.end()}}};
    addImages(files);
    return files;
}

}  // namespace n64opt::samples
