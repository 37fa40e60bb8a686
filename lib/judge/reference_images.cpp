#include "lib/judge/reference_images.h"

#include <algorithm>
#include <cmath>

#include <glm/trigonometric.hpp>

#include "lib/base/parallel.h"

namespace n64opt::judge {
namespace {

constexpr PitchRange kUsualPitches{ViewGrid::kLowestPitch, ViewGrid::kHighestPitch};
/// Few directions are this high, so a wrong top would hide among the rest. Their share is less sure.
constexpr double kFromAbove = 30;
constexpr double kWeightFromAbove = 0.75;
constexpr std::size_t kDirectionsAtOnce = 4;

bool isUsual(const Direction& direction) {
    return direction.pitch >= kUsualPitches.lowest && direction.pitch <= kUsualPitches.highest;
}

/// The smaller a picture, the more of it is edges, and the more their aliasing would count.
int supersampleFor(double pixels) {
    return pixels > 150 ? 2 : pixels > 75 ? 3 : 4;
}

/// `count` directions, evenly spread within a range. Each `series` gives other ones.
std::vector<Direction> spreadDirections(PitchRange range, int count, int series) {
    // The R2 sequence: every run of it is even.
    constexpr double kAround = 0.7548776662466927;
    constexpr double kUp = 0.5698402909980532;
    const double low = std::sin(glm::radians(range.lowest));
    const double high = std::sin(glm::radians(range.highest));
    std::vector<Direction> directions;
    for (int i = series * 1000 + 1; std::ssize(directions) < count; ++i)
        directions.push_back({360 * std::fmod(i * kAround, 1.0),
                              glm::degrees(std::asin(std::lerp(low, high, std::fmod(i * kUp, 1.0))))});
    return directions;
}

}  // namespace

Lookalike::Lookalike(const Subject& original, double pixels, int series, PitchRange range)
    : original_(original), pixels_(pixels) {
    // A small picture has few pixels to count, so it takes more directions to know the share as well.
    // The first series guides a search, and must be quick. The later ones have the last word.
    const int count = 4 * static_cast<int>(series == 0 ? std::clamp(45 / std::sqrt(pixels), 3.0, 12.0)
                                                       : std::clamp(70 / std::sqrt(pixels), 7.0, 22.0));
    directions_ = spreadDirections(range, count, 2 * series);
    if (range.lowest < kUsualPitches.lowest - 10) {
        const std::vector<Direction> usual = spreadDirections(kUsualPitches, count / 2, 2 * series + 1);
        directions_.resize(count / 2);
        for (std::size_t i = 0; i < usual.size(); ++i)
            directions_.insert(directions_.begin() + static_cast<std::ptrdiff_t>(2 * i), usual[i]);
    }
    // A third are at rest, which is where most clips keep most bones.
    for (std::size_t i = 0; i < directions_.size(); ++i)
        directions_[i].pose = i % 3 == 0 ? 0 : i - i / 3 + 4 * static_cast<std::size_t>(series);
    pictures_.resize(directions_.size());
}

double Lookalike::errorOf(const Subject& candidate, double limit) {
    Difference all;
    Difference usual;
    Difference above;
    for (std::size_t first = 0; first < directions_.size(); first += kDirectionsAtOnce) {
        std::array<Difference, kDirectionsAtOnce> differences;
        parallelFor(kDirectionsAtOnce, [&](std::size_t i) {
            const Direction direction = directions_[first + i];
            Image& picture = pictures_[first + i];
            if (picture.pixels.empty())
                picture = original_.picture(pixels_, direction, supersampleFor(pixels_));
            differences[i] =
                compare(picture, candidate.picture(pixels_, direction, supersampleFor(pixels_)), kBackground);
        });
        for (std::size_t i = 0; i < kDirectionsAtOnce; ++i) {
            all += differences[i];
            if (isUsual(directions_[first + i])) usual += differences[i];
            if (directions_[first + i].pitch > kFromAbove) above += differences[i];
        }
        const double seen =
            static_cast<double>(first + kDirectionsAtOnce) / static_cast<double>(directions_.size());
        if (all.share() * std::cbrt(seen) > limit) break;
    }
    const double standardError =
        std::sqrt(static_cast<double>(all.wrong)) / static_cast<double>(all.covered + 1);
    return std::max({all.share(), usual.share(), kWeightFromAbove * above.share()}) + standardError;
}

}  // namespace n64opt::judge
