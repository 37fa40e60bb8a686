#pragma once

#include <optional>
#include <span>

#include "lib/scene/mesh.h"

namespace n64opt::passes {

/// What to change in the materials whose names match a glob.
struct MaterialRule {
    std::string match;
    std::optional<Layer> layer = {};
    std::optional<float> cutoff = {};
    std::optional<bool> decal = {};
    std::optional<bool> twoSided = {};
    std::optional<bool> lit = {};
    std::optional<bool> nearest = {};
    std::optional<Wrap> wrap = {};
    std::optional<Rgba> tint = {};
    std::optional<float> opacity = {};
    std::optional<TextureFormat> format = {};
    std::optional<int> textureSize = {};  ///< The longest side.
    std::optional<Swap> swapped = {};
};

/// Later rules override earlier ones.
void applyMaterialRules(Mesh& mesh, std::span<const MaterialRule> rules);

}  // namespace n64opt::passes
