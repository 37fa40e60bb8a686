// Whether two pictures look the same.
#pragma once

#include <cstdint>

#include "lib/image/image.h"

namespace n64opt::judge {

/// A pixel is wrong if a channel lies further than this outside the range of the 3x3 pixels around it in the
/// other picture. So a detail may move by a pixel, but not appear or vanish.
inline constexpr int kChannelTolerance = 24;
/// Two versions look the same if at most this share of the pixels that either covers are wrong.
inline constexpr double kDefaultTolerance = 0.03;

struct Difference {
    std::int64_t wrong = 0;
    std::int64_t covered = 0;
    std::int64_t absolute = 0;  ///< The sum, over covered pixels, of the differences in red, green and blue.

    Difference& operator+=(const Difference& other) {
        wrong += other.wrong;
        covered += other.covered;
        absolute += other.absolute;
        return *this;
    }
    [[nodiscard]] double share() const {
        return covered == 0 ? 0 : static_cast<double>(wrong) / static_cast<double>(covered);
    }
    /// Of one channel of a covered pixel, out of 255.
    [[nodiscard]] double meanError() const {
        return covered == 0 ? 0 : static_cast<double>(absolute) / static_cast<double>(3 * covered);
    }
};

/// The pictures have the same size. A pixel is covered where either differs from `background`.
[[nodiscard]] Difference compare(const Image& a, const Image& b, Rgba background,
                                 int channelTolerance = kChannelTolerance);

}  // namespace n64opt::judge
