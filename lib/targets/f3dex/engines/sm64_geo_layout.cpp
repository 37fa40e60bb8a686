#include "lib/targets/f3dex/engines/sm64_geo_layout.h"

#include <fmt/core.h>

#include "lib/targets/f3dex/files/c_source.h"
#include "lib/targets/f3dex/lists/lod_choice.h"

namespace n64opt::formats {
namespace {

/// HackerSM64 numbers its layers differently, so only names will do.
constexpr EnumNames<Layer, 3> kLayers{{"LAYER_OPAQUE", "LAYER_ALPHA", "LAYER_TRANSPARENT"}};

long toShort(double distance) {
    return std::lround(std::min(std::ceil(distance), 32767.0));
}

std::string node(const std::string& command, const std::string& children, int depth) {
    return fmt::format("{0:{1}}{2},\n{0:{1}}GEO_OPEN_NODE(),\n{3}{0:{1}}GEO_CLOSE_NODE(),\n", "", 4 * depth,
                       command, children);
}

}  // namespace

std::string writeGeoLayout(const Packaging& packaging, const pipeline::Asset& asset) {
    const Scene& scene = asset.scene;
    const std::string prefix = packaging.symbolPrefix();
    const std::span meshes = std::span(asset.compiled.levels).first(scene.lods.size() + 1);
    const auto startOf = [&](std::size_t level) -> long {
        if (level == 0 || level == meshes.size()) return level == 0 ? -32768 : 32767;
        // The engine measures to the object's origin, and sizes are of its centre.
        return toShort(codegen::distanceFor(meshes[level].maxPixels, scene.bounds, *scene.camera) +
                       glm::length(scene.bounds.center()));
    };
    std::string levels;
    for (std::size_t level = 0; level < meshes.size(); ++level) {
        std::string lists;
        for (const auto& [layer, list] : meshes[level].layers) {
            lists += fmt::format("{:{}}GEO_DISPLAY_LIST({}, {}{}),\n", "", meshes.size() == 1 ? 8 : 12,
                                 kLayers[layer], prefix, asset.compiled.program.symbols[list.symbol].name);
        }
        levels +=
            meshes.size() == 1
                ? lists
                : node(fmt::format("GEO_RENDER_RANGE({}, {})", startOf(level), startOf(level + 1)), lists, 2);
    }
    const long radius =
        toShort(glm::length(glm::max(glm::abs(scene.bounds.low), glm::abs(scene.bounds.high))));
    return fmt::format("{}const GeoLayout {}geo[] = {{\n{}    GEO_END(),\n}};\n", kNotice, prefix,
                       node(fmt::format("GEO_CULLING_RADIUS({})", radius), levels, 1));
}

std::string geoLayoutDeclaration(const Packaging& packaging) {
    return fmt::format("extern const GeoLayout {}geo[];\n", packaging.symbolPrefix());
}

}  // namespace n64opt::formats
