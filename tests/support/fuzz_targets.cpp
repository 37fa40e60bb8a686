#include "tests/support/fuzz_targets.h"

#include "formats/read/quake/map_reader.h"
#include "formats/read/quake/md3_reader.h"
#include "formats/read/quake/shader_look.h"
#include "formats/read/quake/sky.h"
#include "formats/settings/options.h"
#include "formats/settings/settings_file.h"
#include "formats/write/png.h"
#include "lib/base/error.h"
#include "sample_data/generator/samples.h"
#include "tests/support/assets.h"
#include "tests/support/levels.h"

namespace n64opt::test {
namespace {

using namespace formats::quake;

/// A game with one tiny image, so that the time goes on parsing.
GameFiles tinyGame() {
    static const Workspace kFolder;
    static const Path kImage =
        kFolder.write("textures/stone.png", formats::encodePng(quadrants(4, 4)->image));
    return GameFiles(std::array{kFolder / ""});
}

void parseMap(ByteView bytes) {
    GameFiles files = tinyGame();
    static_cast<void>(readMap(bytes, "maps/a.bsp", files));
}

void parseMd3(ByteView bytes) {
    GameFiles files = tinyGame();
    static_cast<void>(readMd3(bytes, "models/a.md3", files));
}

void parseShaders(ByteView bytes) {
    const std::optional<Shaders> shaders = parseShaderScript(formats::asText(bytes));
    if (!shaders) throw Error("its braces do not match");
    GameFiles files = tinyGame();
    Diagnostics diagnostics;
    ShaderLibrary library(files, diagnostics);
    for (const auto& [name, shader] : *shaders) static_cast<void>(lookOf(shader, name, library));
    // A sky is slow to paint, so few are.
    if (bytes.size() % 16 == 0 && !shaders->empty() && shaders->begin()->second.sky)
        static_cast<void>(paintSky(shaders->begin()->second, library));
}

void parseSettings(ByteView bytes) {
    const formats::SettingsFile file(bytes, "nowhere");
    const formats::Value values = file.valuesFor("art/props/crate.glb", formats::Value::object());
    static_cast<void>(formats::recipeOf(values, formats::optionsFrom(values, "crate.glb").budget));
}

/// Its last byte chooses the microcode.
void runList(ByteView bytes) {
    if (bytes.size() < 8) throw Error("is too short");
    const auto target = targets::makeTarget(targets::targetNames()[bytes.back() % 3]);
    static_cast<void>(target->loadBinary({bytes.begin(), bytes.end()}, std::nullopt)->listing(std::nullopt));
    if (!target->loadFrame({bytes.begin(), bytes.end()})
             ->simulate({.overdraw = true, .breakdown = true})
             .problems.empty())
        throw Error("is not legal");
}

Bytes bytesOf(std::string_view text) {
    return {text.begin(), text.end()};
}

std::vector<Bytes> mapSeeds() {
    MapBuilder map = smallRoom();
    map.addMover("func_door", "textures/stone", {{300, 0, 0}, {316, 512, 128}});
    return {writeBsp(map.compile())};
}

std::vector<Bytes> shaderSeeds() {
    return {bytesOf(R"(a { skyparms env/x 512 - { map textures/stone tcMod scale 2 2 tcMod scroll 1 0 } }
        b { cull none polygonOffset surfaceparm nodraw // A comment
            { clampmap "textures/stone" blendFunc GL_SRC_ALPHA GL_ONE alphaFunc GE128 rgbGen wave sin 0.5 1 0 1 alphaGen const 0.5 } }
        c { { animMap 2 textures/stone x tcGen environment rgbGen const ( 1 0 1 ) tcMod transform 1 0 0 1 0 0 }
            /* */ { map $lightmap blendFunc filter detail tcMod rotate 9 } })")};
}

std::vector<Bytes> settingsSeeds() {
    return {
        formats::readFile(sourceDir() / "sample_data/n64opt.json"),
        formats::readFile(sourceDir() / "examples/game/n64opt.json"),
        bytesOf(
            R"({"format": 1, "target": "oot", "assets": [{"match": ["art/**/[a-c]*.gl?"], "includes": ["<a.h>"], "clips": "none",
                "lights": [{"direction": [1, 0, 0], "color": "FFAA00"}], "occluders": [[0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]], "game_dirs": ["a\\b"],
                "disable": ["cull-parts"], "budget": {"texture_formats": {"warn": ["ci4"]}, "bones": null, "pixels": 5e1}, "fit": true,
                "materials": [{"match": "*", "tint": "102030", "texture_segment": 8, "layer": "cutout"}]}]})")};
}

std::vector<Bytes> listSeeds() {
    std::vector<Bytes> seeds;
    for (std::uint8_t i = 0; i < 3; ++i) {
        pipeline::Settings settings = settingsFor(i == 0 ? pipeline::Preset::Plain : pipeline::Preset::Exact);
        settings.target = targets::targetNames()[i];
        settings.mipmaps = i == 0;
        settings.host.fog = i == 1;
        Mesh mesh = square(unlit(quadrants(8, 8)));
        mesh.materials.emplace_back().layer = Layer::Translucent;
        addBox(mesh, {{-1, -1, -9}, {1, 1, 9}});
        const pipeline::Asset asset = build(mesh, settings);
        const Camera camera = orbitCamera(asset.scene().bounds, 60.0 * (1 + 2 * i), {30, 20});
        seeds.push_back(asset.artifact->modelFrame({.setup = {camera, 32, 24}})->asFile());
        seeds.back().push_back(i);
    }
    return seeds;
}

}  // namespace

Bytes smallMd3(const std::string& shader) {
    Bytes bytes;
    const auto words = [&](std::initializer_list<std::uint32_t> values) {
        for (const std::uint32_t value : values) appendBig(bytes, __builtin_bswap32(value));
    };
    const auto name = [&](std::string text) {
        text.resize(64);
        bytes.insert(bytes.end(), text.begin(), text.end());
    };
    constexpr std::uint32_t kMagic = 0x33504449;
    constexpr std::uint32_t kOne = 0x3F800000;
    words({kMagic, 15});
    name("model");
    words({0, 1, 1, 1, 0, 0, 108, 220, 456});
    name("tag_torso");
    // One up, and scaled by a half.
    constexpr std::uint32_t kHalf = 0x3F000000;
    words({0, 0, kOne, kHalf, 0, 0, 0, kHalf, 0, 0, 0, kHalf, kMagic});
    name("body");
    words({0, 1, 1, 3, 1, 176, 108, 188, 212, 236});
    name(shader);
    // Clockwise from above; its UVs; its positions, of 0, 2 along X and 2 along Y, with normals up Z.
    words({0, 0, 2, 1, 0, 0, kOne, 0, 0, kOne, 0, 0, 128, 0, 128U << 16U, 0});
    return bytes;
}

bool FuzzTarget::operator()(ByteView bytes) const {
    try {
        parse(bytes);
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::span<const FuzzTarget> fuzzTargets() {
    static constexpr std::array kTargets{
        FuzzTarget{"bsp", parseMap, mapSeeds},
        FuzzTarget{"md3", parseMd3, [] { return std::vector<Bytes>{smallMd3("textures/stone")}; }},
        FuzzTarget{"shaders", parseShaders, shaderSeeds},
        FuzzTarget{"settings", parseSettings, settingsSeeds}, FuzzTarget{"lists", runList, listSeeds}};
    return kTargets;
}

const FuzzTarget& fuzzTarget(std::string_view name) {
    const auto found = std::ranges::find(fuzzTargets(), name, &FuzzTarget::name);
    if (found == fuzzTargets().end())
        throw std::invalid_argument("there is no fuzz target " + std::string(name));
    return *found;
}

}  // namespace n64opt::test
