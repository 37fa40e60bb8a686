// The views that costs are quoted for.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "lib/scene/camera.h"
#include "lib/scene/level.h"

namespace n64opt::judge {

/// In pixels across, an octave apart.
inline constexpr std::array<double, 5> kStandardSizes{200, 100, 50, 25, 12};
/// All round, at two heights, and off the axes that models are built along.
inline constexpr std::array<Direction, 8> kStandardDirections{
    {{17, 6}, {62, 29}, {107, 6}, {152, 29}, {197, 6}, {242, 29}, {287, 6}, {332, 29}}};

/// Half of those, for choices that are made many times.
inline constexpr std::span kFewDirections = std::span(kStandardDirections).first<4>();
/// The size at which an asset's cost is quoted, and at which the exact passes are measured.
inline constexpr double kQuotedPixels = kStandardSizes.front();

/// The standard directions, each with another pose.
[[nodiscard]] std::array<Direction, kStandardDirections.size()> posedDirections();

/// Four yaws from each of a level's viewpoints.
[[nodiscard]] std::vector<Viewpoint> standardViews(std::span<const Viewpoint> viewpoints);

}  // namespace n64opt::judge
