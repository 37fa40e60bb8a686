#include "formats/settings/options.h"

#include <charconv>
#include <sstream>

#include "formats/settings/budget_fields.h"
#include "formats/settings/material_fields.h"
#include "formats/settings/profiles.h"
#include "lib/base/error.h"
#include "lib/pipeline/pass_names.h"

namespace n64opt::formats {
namespace {

using namespace schema;
using O = AssetOptions&;
using V = const Value&;

/// Text that is no number stays text, for the schema to refuse.
Value numberFrom(const std::string& text) {
    double value = 0;
    const auto [end, error] =
        std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() && std::isfinite(value) ? Value(value)
                                                                                            : Value(text);
}

std::vector<std::string> betweenCommas(const std::string& text) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, ',');) parts.push_back(part);
    return parts;
}

Value numbersFrom(std::span<const std::string> parts) {
    Value numbers = Value::array();
    for (const std::string& part : parts) numbers.push_back(numberFrom(part));
    return numbers;
}

Value lightFromFlag(const std::string& text) {
    const std::vector<std::string> parts = betweenCommas(text);
    if (parts.size() != 4) return {{"direction", numbersFrom(parts)}};
    return {{"direction", numbersFrom(std::span(parts).first(3))}, {"color", parts[3]}};
}

void setLights(O options, V lights) {
    for (V light : lights) {
        const glm::dvec3 towards(light["direction"][0].get<double>(), light["direction"][1].get<double>(),
                                 light["direction"][2].get<double>());
        if (!(glm::length(towards) > 0)) throw Error("a light's direction cannot be 0, 0, 0");
        options.settings.lights.push_back(
            {.color = toVector(colorIn(light.value("color", "FFFFFF"))) / 255.0F,
             .direction = glm::normalize(towards)});
    }
}

void setOccluders(O options, V occluders) {
    for (V numbers : occluders) {
        Occluder& occluder = options.settings.level.occluders.emplace_back();
        std::size_t next = 0;
        for (glm::vec3& corner : occluder.corners) {
            for (int axis = 0; axis < 3; ++axis) corner[axis] = numbers[next++];
        }
    }
}

void setClips(O options, V value) {
    std::vector<std::string> clips = textsIn(value);
    if (clips == std::vector<std::string>{"all"}) return;
    if (clips == std::vector<std::string>{"none"}) clips.clear();
    options.settings.animation.clips = clips;
}

Json namesIn(const auto& table) {
    std::vector<std::string_view> names;
    names.reserve(table.size());
    for (const auto& row : table) names.push_back(row.name);

    return word(names);
}

double shareIn(V percent) {
    return percent.get<double>() / 100;
}

std::vector<Option> makeTable() {
    const Json coordinate = number(-1e12, 1e12);
    // clang-format off
    return {
        // The profile comes first, for the others to override.
        {{"profile", namesIn(profiles()), "The kind of game that draws the lists (libultra)",
          [](O o, V v) { applyProfile(v.get<std::string>(), o); }}},
        {{"preset", word(pipeline::kPresetNames.words), "plain only converts; exact keeps the picture; default adds LODs",
          [](O o, V v) { o.settings.preset = wordIn(v, pipeline::kPresetNames); }}},
        {{"microcode", word(targets::targetNames()), "The microcode that runs the lists (the profile's)",
          [](O o, V v) { o.settings.target = v; }}},
        {{"scale", number(1e-9, 1e9), "Game units to a metre, or to a unit of a file that has none (the profile's; 1 for a map)",
          [](O o, V v) { o.settings.scale = v.get<double>(); }}},
        {{"skip", boolean(), "Leave it out of the folder that it is in", [](O o, V v) { o.skip = v; }}, "-"},

        {{"prefix", text(kSymbolPrefixPattern), "What to put before each symbol",
          [](O o, V v) { o.packaging.prefix = v; }}},
        {{"includes", list(text(kHeaderNamePattern)), "The headers that the C includes (the profile's)",
          [](O o, V v) { o.packaging.includes = textsIn(v); }}},
        {{"segment", integer(1, 15), "The segment that NAME.bin is linked at (the profile's)",
          [](O o, V v) { o.packaging.modelSegment = o.packaging.levelSegment = v; }}},
        {{"relocatable", boolean(), "End NAME.bin with a table for n64opt_relocate", [](O o, V v) { o.packaging.relocatable = v; }}},
        {{"fog", boolean(), "Blend in the fog that the game has set (the profile's)", [](O o, V v) { o.settings.host.fog = v; }}},
        {{"own_lights", word(kOwnLightsNames.words), "How much of the lights a lit list sets (the profile's)",
          [](O o, V v) { o.settings.host.lights = wordIn(v, kOwnLightsNames); }}},
        {{"restore", boolean(), "End each list in the state that the game expects (true)", [](O o, V v) { o.settings.host.restore = v; }}},

        {{"lighting", word(pipeline::kLightingNames.words), "dynamic keeps normals for the game's lights; baked computes vertex colours; none drops both",
          [](O o, V v) { o.settings.lighting = wordIn(v, pipeline::kLightingNames); }}},
        {{"antialiasing", word(kAntialiasingNames.words), "reduced smooths outlines only (full; reduced for a level)",
          [](O o, V v) { o.settings.antialiasing = wordIn(v, kAntialiasingNames); }}},
        {{"lights", list(object({{"direction", list(coordinate, 3, 3)}, {"color", colorSchema()}}, {"direction"})),
          "Bake a light from this direction, in place of the file's lights", setLights}, "light", "X,Y,Z[,RRGGBB]", lightFromFlag},
        {{"ambient", colorSchema(), "The ambient light to bake, as RRGGBB", [](O o, V v) { o.settings.ambient = toVector(colorIn(v)) / 255.0F; }}},
        {{"texture_bytes", integer(kTmemBytes, kMegabyte), "Let each image take this much, in several loads (4096)",
          [](O o, V v) { o.settings.textureBytes = v; }}},
        {{"swapped_textures", list(text()), "The game overwrites this image's texels: keep it whole, and export it",
          [](O o, V v) { o.settings.swappedTextures = textsIn(v); }}, "swapped-texture"},
        {{"instances", boolean(), "Store repeated meshes once: less memory, more RSP time", [](O o, V v) { o.settings.instances = v; }}},
        {{"mipmaps", boolean(), "Give textures mip-maps", [](O o, V v) { o.settings.mipmaps = v; }}},
        {{"materials", list(materialRuleSchema()), "Overrides for materials, after those of earlier rules",
          [](O o, V v) { for (V rule : v) o.settings.materials.push_back(materialRuleIn(rule)); }}, "-"},
        {{"disable", list(word(pipeline::optionalPasses())), "Turn passes off",
          [](O o, V v) { for (const std::string& pass : textsIn(v)) o.settings.disabledPasses.insert(pass); }}},

        {{"clips", either({list(text()), text()}), "The clips to keep, or all, or none for a model that stays at rest (all)", setClips}},
        {{"movable", list(text()), "Keep these nodes for the game to move, or to hold things by",
          [](O o, V v) { o.settings.animation.movable = textsIn(v); }}},
        {{"clip_format", word(kClipFormatNames.words), "keys are small; frames are ready matrices, and need no CPU time (keys)",
          [](O o, V v) { o.settings.animation.format = wordIn(v, kClipFormatNames); }}},
        {{"clip_tolerance", number(0.01, 100), "How far dropping keys may move a vertex, as a percentage of the diagonal (0.25)",
          [](O o, V v) { o.settings.animation.tolerance = shareIn(v); }}},

        {{"lod_tolerance", number(0.01, 100), "The percentage of pixels that a LOD may get wrong (3)",
          [](O o, V v) { o.settings.lod.tolerance = shareIn(v); }}},
        {{"lod_bytes", integer(0, 1 << 23), "Memory for LODs and the impostor (1.5 times the model's, or 24 KB)",
          [](O o, V v) { o.settings.lod.mostBytes = v.get<std::size_t>(); }}},
        {{"max_pixels", number(4, 1e6), "The asset is never seen larger than this: drop finer LODs",
          [](O o, V v) { o.settings.lod.largestPixels = v.get<double>(); }}},
        {{"impostor_pixels", number(0, 240), "Use an impostor from this size down, whatever its error; 0 for none",
          [](O o, V v) { o.settings.lod.impostorPixels = v.get<double>(); }}},
        {{"camera_fov", number(1, 179), "The game's vertical field of view, for lists that pick a LOD (the profile's)",
          [](O o, V v) { o.settings.lod.camera.fieldOfView = v; }}},
        {{"camera_near", number(0.01, 1e6), "Its near plane (the profile's)", [](O o, V v) { o.settings.lod.camera.near = v; }}},
        {{"camera_far", number(0.01, 1e9), "Its far plane (the profile's)", [](O o, V v) { o.settings.lod.camera.far = v; }}},

        {{"game_dirs", list(text()), "A Quake 3 game's folder of pk3 archives; a later one overrides",
          [](O o, V v) { for (const std::string& folder : textsIn(v)) o.gameFolders.emplace_back(folder); }},
          "game-dir", "DIR", [](const std::string& folder) { return Value(folder); }},
        {{"level", boolean(), "Build models as levels: blocks, visibility and occluders", [](O o, V v) { o.settings.level.asLevel = v; }}},
        {{"blocks", word(passes::kBlocksNames.words), "A level's blocks: the cheapest, one for each material and lightmap, or one for each face",
          [](O o, V v) { o.settings.level.blocks = wordIn(v, passes::kBlocksNames); }}},
        {{"light_triangles", number(0, 1000), "The percentage of triangles that baking a map's light may add (30, or 1,500 triangles)",
          [](O o, V v) { o.settings.level.lightFaces = shareIn(v); }}},
        {{"occluders", list(list(coordinate, 12, 12)), "Four corners, in order and in the source's units, that hide what is behind them", setOccluders},
          "occluder", "X,Y,Z,...", [](const std::string& text) { return numbersFrom(betweenCommas(text)); }},

        {{"budget", budgetSchema(), "Limits, each in place of that of an earlier rule", [](O o, V v) { o.budget = budgetIn(v); }}, "-"},
        {{"fit", boolean(), "Give up what shows least, until the asset is within its budget", [](O o, V v) { o.budget.fit = v; }}},
        {{"baseline_tolerance", number(0, 1e6), "The percentage by which a cost may grow from the baseline (5)",
          [](O o, V v) { o.baselineTolerance = shareIn(v); }}},
    };
    // clang-format on
}

}  // namespace

std::span<const Option> optionTable() {
    static const std::vector<Option> kTable = makeTable();
    return kTable;
}

std::string flagOf(const Option& option) {
    if (option.flag == "-") return "";
    std::string flag(option.flag.empty() ? option.key : option.flag);
    std::ranges::replace(flag, '_', '-');
    return "--" + flag;
}

Value valueFromFlag(const Option& option, std::span<const std::string> texts) {
    const std::string type = option.schema.value("type", "array");
    Value value = type == "array" ? Value::array() : Value();
    for (const std::string& text : texts) {
        if (option.itemFromFlag != nullptr) {
            value.push_back(option.itemFromFlag(text));
        } else if (type == "array") {
            for (const std::string& item : betweenCommas(text)) value.push_back(item);
        } else {
            value = type == "string" ? Value(text) : numberFrom(text);
        }
    }
    validate(value, option.schema, flagOf(option));
    return value;
}

}  // namespace n64opt::formats
