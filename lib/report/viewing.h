// One view, simulated for a person to read: its figures, its picture and its overdraw.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/judge/level_view.h"

namespace n64opt::judge {

struct Orbit {
    double pixels = kStandardSizes.front();
    Direction direction = kStandardDirections.front();
};

/// A view of a level, in the source's units and axes.
struct LevelView {
    glm::dvec3 eye;
    glm::dvec3 target;
    double fieldOfView;
    RuntimeWork work;
};

struct ViewReport {
    std::optional<Orbit> orbit;
    std::size_t level = 0;
    rcp::Figures figures;
    std::vector<rcp::Problem> problems;
    std::vector<std::pair<std::string, rcp::Batch>> materials;  ///< Costliest first.
    std::optional<LevelView> inLevel = {};
};

/// Materials by the offset, in segment 6, from which triangles are of that material.
using MaterialNames = std::map<std::uint32_t, std::string>;

/// Runs a task with its costs broken down. Batches with no name are named by their address.
[[nodiscard]] ViewReport reportOn(const rcp::Task& task, rcp::Options options, const MaterialNames& names);

/// Draws a task `supersample` times too large and filters it down. It is black if the task draws nothing.
[[nodiscard]] Image pictureOf(const rcp::Task& task, rcp::Options options, int supersample);

/// Each pixel coloured by how often it was drawn: black for never, then blue, green, yellow, orange and red,
/// and white from six up.
[[nodiscard]] Image overdrawOf(const rcp::Task& task, rcp::Options options);

/// `kBackground`, unless the model comes too near that colour, which `draw` shows by drawing it on another.
[[nodiscard]] Rgba unusedBackground(const std::function<Image(Rgba background)>& draw);

}  // namespace n64opt::judge
