// Packing charts into one texture.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "lib/passes/texture/charts.h"
#include "lib/passes/texture/format_choice.h"

namespace n64opt::passes {

struct Atlas {
    Image image;  ///< Before it was rounded to the texture's format.
    ChosenTexture chosen;
    std::vector<std::array<glm::vec2, 3>> uvs;  ///< Of each member of each chart, in order.
};

/// Gives each chart the texels that lower the error most, within `mostBytes` of TMEM, and a border so that
/// filtering does not reach its neighbours. Empty if there are too many charts for that.
[[nodiscard]] std::optional<Atlas> makeAtlas(std::span<const Chart> charts, Layer layer, int mostBytes);

/// Calls `visit` with points spread over the charts' faces: the weights of the point, its member, counted
/// through all the charts, and its colour and share of the area.
void sampleCharts(
    std::span<const Chart> charts,
    const std::function<void(glm::vec3 weights, std::size_t member, Rgba color, float area)>& visit);

}  // namespace n64opt::passes
