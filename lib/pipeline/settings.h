// Everything that a user can choose about how an asset is built.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "lib/passes/extract/extract_motion.h"
#include "lib/passes/extract/material_rules.h"
#include "lib/passes/level/level_options.h"
#include "lib/passes/lod/lod_options.h"
#include "lib/scene/host.h"
#include "lib/scene/level.h"
#include "lib/targets/registry.h"

namespace n64opt::pipeline {

/// Each includes the passes of the one before.
enum class Preset : std::uint8_t { Plain, Exact, Default };
inline constexpr EnumNames<Preset, 3> kPresetNames{{"plain", "exact", "default"}};

enum class Lighting : std::uint8_t { Dynamic, Baked, None };
inline constexpr EnumNames<Lighting, 3> kLightingNames{{"dynamic", "baked", "none"}};

struct LevelSettings {
    bool asLevel = false;  ///< Even if it is not a map.
    std::optional<passes::Blocks> blocks;
    std::optional<double> lightFaces;  ///< The most that baking lightmaps may add, as a share of the faces.
    std::vector<Occluder> occluders;   ///< In the source's units and axes.
    int consoleMegabytes = kBaseMegabytes;
};

/// Game units to a metre, or to a unit of a file that has none. A map's units are kept.
inline constexpr double kModelScale = 100;

struct Settings {
    Preset preset = Preset::Default;
    std::string target{targets::kDefaultTarget};
    Host host;
    std::optional<double> scale;
    Lighting lighting = Lighting::Dynamic;
    std::optional<Antialiasing> antialiasing;  ///< Otherwise full for a model, and reduced for a level.
    std::vector<Light> lights;                 ///< To bake, in place of the file's.
    std::optional<glm::vec3> ambient;
    bool mipmaps = false;
    int textureBytes = kTmemBytes;             ///< For each image. More than TMEM holds means several loads.
    std::vector<std::string> swappedTextures;  ///< Names of images, with or without their suffixes.
    bool instances = false;
    std::vector<passes::MaterialRule> materials;
    bool willBeFitted = false;  ///< Its triangles will be brought within a budget afterwards.
    passes::LodOptions lod;
    LevelSettings level;
    passes::MotionOptions animation;
    std::set<std::string, std::less<>> disabledPasses;
    bool explain = false;  ///< Also measure what was not chosen.

    [[nodiscard]] Antialiasing antialiasingFor(bool isLevel) const {
        return antialiasing.value_or(isLevel ? Antialiasing::Reduced : Antialiasing::Full);
    }
};

}  // namespace n64opt::pipeline
