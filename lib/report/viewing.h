// One view, simulated for a person to read: its figures, its picture and its overdraw.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/judge/breakdown.h"
#include "lib/judge/standard_views.h"

namespace n64opt::report {

struct Orbit {
    double pixels = judge::kStandardSizes.front();
    Direction direction = judge::kStandardDirections.front();
};

/// A view of a level, in the source's units and axes.
struct PlaceInLevel {
    glm::dvec3 eye;
    glm::dvec3 target;
    double fieldOfView;
    targets::RuntimeWork work;
};

struct ViewReport : judge::Breakdown {
    std::optional<Orbit> orbit = {};
    std::size_t lod = 0;
    std::optional<PlaceInLevel> inLevel = {};
};

/// Draws a frame `supersample` times too large and filters it down. It is black if the frame draws nothing.
[[nodiscard]] Image pictureOf(const targets::Frame& frame, rdp::Options options, int supersample);

/// Each pixel coloured by how often it was drawn: black for never, then blue, green, yellow, orange and red,
/// and white from six up.
[[nodiscard]] Image overdrawOf(const targets::Frame& frame, rdp::Options options = {});

/// `kBackground`, unless the model comes too near that colour, which `draw` shows by drawing it on another.
[[nodiscard]] Rgba unusedBackground(const std::function<Image(Rgba background)>& draw);

}  // namespace n64opt::report
