// Everything that a user can choose about how an asset is built.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "lib/base/names.h"
#include "lib/targets/f3dex/gbi/microcode.h"
#include "lib/judge/likeness.h"
#include "lib/passes/extract/material_rules.h"
#include "lib/budget/budget.h"
#include "lib/scene/scene.h"

namespace n64opt::pipeline {

/// Each includes the passes of the one before.
enum class Preset : std::uint8_t { Plain, Exact, Default };
inline constexpr EnumNames<Preset, 3> kPresetNames{{"plain", "exact", "default"}};

enum class Lighting : std::uint8_t { Dynamic, Baked, None };
inline constexpr EnumNames<Lighting, 3> kLightingNames{{"dynamic", "baked", "none"}};

struct LodSettings {
    double tolerance = judge::kDefaultTolerance;
    std::optional<std::size_t> mostBytes;  ///< For the levels and the impostor together.
    std::optional<double> largestPixels;   ///< The asset is never seen larger, so finer levels are dropped.
    std::optional<double> impostorPixels;  ///< Forces an impostor from this size down; 0 forbids one.
    GameCamera camera;
};

/// How a level's faces are sorted into blocks: as the simulator finds best, or at one of the two extremes.
enum class Blocks : std::uint8_t { Auto, Material, Face };
inline constexpr EnumNames<Blocks, 3> kBlocksNames{{"auto", "material", "face"}};

struct LevelSettings {
    bool asLevel = false;  ///< Even if it is not a map.
    std::optional<Blocks> blocks;
    std::optional<double> lightFaces;  ///< The most that baking lightmaps may add, as a share of the faces.
    std::vector<Occluder> occluders;   ///< In the source's units and axes.
};

struct AnimationSettings {
    std::optional<std::vector<std::string>> clips;  ///< Those to keep. Otherwise all.
    std::vector<std::string> movable = {};          ///< Nodes for the game to move, or to hold things by.
    ClipFormat format = ClipFormat::Keys;
    double tolerance = 0.0025;  ///< Of keys, as a share of the diagonal: half a pixel at the quoted size.
};

/// Game units to a metre, or to a unit of a file that has none. A map's units are kept.
inline constexpr double kModelScale = 100;

struct Settings {
    Preset preset = Preset::Default;
    const gbi::Microcode* microcode = &gbi::kF3dex2;
    Host host;
    std::optional<double> scale;
    Lighting lighting = Lighting::Dynamic;
    std::optional<Antialiasing> antialiasing;  ///< Otherwise full for a model, and reduced for a level.
    std::vector<Light> lights;                 ///< To bake, in place of the file's.
    std::optional<glm::vec3> ambient;
    bool mipmaps = false;
    int textureBytes = 4096;                   ///< For each image. More than TMEM holds means several loads.
    std::vector<std::string> swappedTextures;  ///< Names of images, with or without their suffixes.
    bool instances = false;
    std::vector<passes::MaterialRule> materials;
    Budget budget;
    LodSettings lod;
    LevelSettings level;
    AnimationSettings animation;
    std::set<std::string, std::less<>> disabledPasses;
    bool explain = false;  ///< Also measure what was not chosen.
};

}  // namespace n64opt::pipeline
