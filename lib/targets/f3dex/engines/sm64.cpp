#include "lib/targets/f3dex/engines/sm64.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "lib/targets/f3dex/files/c_source.h"

namespace n64opt::f3dex {
namespace {

/// HackerSM64 numbers its layers differently, so only names will do.
constexpr EnumNames<Layer, 3> kLayers{{"LAYER_OPAQUE", "LAYER_ALPHA", "LAYER_TRANSPARENT"}};
/// A geo layout's distances are 16 bits.
constexpr long kNearest = -32768;
constexpr long kFarthest = 32767;

long toShort(double distance) {
    return std::lround(std::min(std::ceil(distance), double{kFarthest}));
}

std::string node(const std::string& command, const std::string& children, int depth) {
    return fmt::format("{0:{1}}{2},\n{0:{1}}GEO_OPEN_NODE(),\n{3}{0:{1}}GEO_CLOSE_NODE(),\n", "", 4 * depth,
                       command, children);
}

/// The distance from which a LOD is drawn.
long startOf(const Model& model, std::size_t lod) {
    if (lod == 0) return kNearest;
    if (lod > model.lods.size()) return kFarthest;
    // The engine measures to the object's origin, and sizes are of its centre.
    return toShort(distanceFor(model.lods[lod - 1].maxPixels, model.bounds, *model.camera) +
                   glm::length(model.bounds.center()));
}

/// It draws each layer's list, at the LOD for the distance.
std::string geoLayout(const std::string& prefix, const Model& model, const Compiled& compiled) {
    const auto listsOf = [&](std::size_t lod, int depth) {
        std::string lists;
        for (const auto& [layer, list] : compiled.lods[lod].layers) {
            lists += fmt::format("{:{}}GEO_DISPLAY_LIST({}, {}{}),\n", "", 4 * depth, kLayers[layer], prefix,
                                 compiled.program.symbols[list.symbol].name);
        }
        return lists;
    };
    std::string children;
    if (model.lods.empty()) {
        children = listsOf(0, 2);
    } else {
        for (std::size_t lod = 0; lod <= model.lods.size(); ++lod) {
            const std::string range =
                fmt::format("GEO_RENDER_RANGE({}, {})", startOf(model, lod), startOf(model, lod + 1));
            children += node(range, listsOf(lod, 3), 2);
        }
    }
    const long radius =
        toShort(glm::length(glm::max(glm::abs(model.bounds.low), glm::abs(model.bounds.high))));
    return fmt::format("{}const GeoLayout {}geo[] = {{\n{}    GEO_END(),\n}};\n", kNotice, prefix,
                       node(fmt::format("GEO_CULLING_RADIUS({})", radius), children, 1));
}

class Sm64 : public Engine {
public:
    void setRestingState(RenderState& state, Layer layer) const override {
        state.pipeline.low = renderModeOf(layer, Antialiasing::Full).oneCycle();
    }

    [[nodiscard]] bool setsLayerModes() const override { return true; }

    [[nodiscard]] Extras extrasFor(const targets::Packaging& packaging, const Model& model,
                                   const Compiled& compiled) const override {
        const std::string prefix = packaging.symbolPrefix();
        return {.files = {{packaging.name + ".geo.inc.c", geoLayout(prefix, model, compiled)}},
                .declarations = fmt::format("extern const GeoLayout {}geo[];\n", prefix)};
    }
};

}  // namespace

const Engine& sm64Engine() {
    static const Sm64 kEngine;
    return kEngine;
}

}  // namespace n64opt::f3dex
