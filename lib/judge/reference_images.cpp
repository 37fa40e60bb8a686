#include "lib/judge/reference_images.h"

#include <algorithm>
#include <cmath>

#include "lib/base/parallel.h"
#include "lib/judge/likeness.h"
#include "lib/scene/sampling.h"

namespace n64opt::judge {
namespace {

constexpr PitchRange kUsualPitches{ViewGrid::kLowestPitch, ViewGrid::kHighestPitch};
/// Few directions are this high, so a wrong top would hide among the rest. Their share is less sure.
constexpr double kFromAbove = 30;
constexpr double kWeightFromAbove = 0.75;
constexpr int kDirectionsAtOnce = 4;
/// More than any series has, so that two never share a direction.
constexpr int kSeriesLength = 1000;

/// How many sets of `kDirectionsAtOnce` to look from. A small picture has few pixels to count, so it takes
/// more directions to know the share as well: their number goes as one over the root of the size.
struct Effort {
    double setsAtOnePixel;
    double least;  ///< Reached at 225 pixels in a search, and at 100 in a check.
    double most;   ///< Reached at about 12 pixels, below which time would grow for little.
};
constexpr Effort kSearchEffort{.setsAtOnePixel = 45, .least = 3, .most = 12};
constexpr Effort kCheckEffort{.setsAtOnePixel = 70, .least = 7, .most = 22};

bool isUsual(const Direction& direction) {
    return direction.pitch >= kUsualPitches.lowest && direction.pitch <= kUsualPitches.highest;
}

/// The smaller a picture, the more of it is edges, and the more their aliasing would count. Each factor draws
/// it at least 300 pixels across, down to where four is enough.
int supersampleFor(double pixels) {
    if (pixels > 150) return 2;
    return pixels > 75 ? 3 : 4;
}

/// `count` directions, evenly spread by area within a range. Each `series` gives other ones.
std::vector<Direction> spreadDirections(PitchRange range, int count, int series) {
    const double low = std::sin(glm::radians(range.lowest));
    const double high = std::sin(glm::radians(range.highest));
    std::vector<Direction> directions;
    for (int i = 1; i <= count; ++i) {
        const glm::dvec2 point = r2Point(series * kSeriesLength + i);
        directions.push_back({360 * point.x, glm::degrees(std::asin(std::lerp(low, high, point.y)))});
    }
    return directions;
}

}  // namespace

ReferenceImages::ReferenceImages(Turntable original, double pixels, Series series, PitchRange range)
    : original_(std::move(original)), pixels_(pixels) {
    const Effort& effort = series == Search ? kSearchEffort : kCheckEffort;
    const int count =
        kDirectionsAtOnce *
        static_cast<int>(std::clamp(effort.setsAtOnePixel / std::sqrt(pixels), effort.least, effort.most));
    directions_ = spreadDirections(range, count, 2 * series);

    // In a range that is wider than the usual pitches, every other direction is still among those.
    if (range.lowest < kUsualPitches.lowest) {
        const std::vector<Direction> usual = spreadDirections(kUsualPitches, count / 2, 2 * series + 1);
        directions_.resize(count / 2);
        for (std::size_t i = 0; i < usual.size(); ++i)
            directions_.insert(directions_.begin() + static_cast<std::ptrdiff_t>(2 * i), usual[i]);
    }

    // A third are at rest, which is where most clips keep most bones. Each series begins at another pose.
    std::size_t pose = std::size_t{kDirectionsAtOnce} * series;
    for (std::size_t i = 0; i < directions_.size(); ++i) directions_[i].pose = i % 3 == 0 ? 0 : ++pose;
    pictures_.resize(directions_.size());
}

double ReferenceImages::errorOf(const Turntable& candidate, double limit) {
    const int supersample = supersampleFor(pixels_);
    Difference all;
    Difference usual;
    Difference above;
    for (std::size_t first = 0; first < directions_.size(); first += kDirectionsAtOnce) {
        std::array<Difference, kDirectionsAtOnce> differences;
        parallelFor(kDirectionsAtOnce, [&](std::size_t i) {
            const Direction direction = directions_[first + i];
            Image& picture = pictures_[first + i];
            if (picture.pixels.empty()) picture = original_.picture(pixels_, direction, supersample);
            differences[i] =
                compare(picture, candidate.picture(pixels_, direction, supersample), kBackground);
        });
        for (std::size_t i = 0; i < kDirectionsAtOnce; ++i) {
            all += differences[i];
            if (isUsual(directions_[first + i])) usual += differences[i];
            if (directions_[first + i].pitch > kFromAbove) above += differences[i];
        }
        // The fewer directions have been seen, the further over the limit it must be to stop: twice, after an
        // eighth.
        const double seen =
            static_cast<double>(first + kDirectionsAtOnce) / static_cast<double>(directions_.size());
        if (all.share() * std::cbrt(seen) > limit) break;
    }
    const double standardError =
        std::sqrt(static_cast<double>(all.wrong)) / static_cast<double>(all.covered + 1);
    return std::max({all.share(), usual.share(), kWeightFromAbove * above.share()}) + standardError;
}

}  // namespace n64opt::judge
