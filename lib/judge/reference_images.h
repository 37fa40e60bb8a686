// Whether a cheaper version of an asset looks the same as the full one, at one size.
#pragma once

#include <vector>

#include "lib/judge/likeness.h"
#include "lib/judge/turntable.h"

namespace n64opt::judge {

/// In degrees.
struct PitchRange {
    double lowest = -90;
    double highest = 90;
};

/// Pictures of the full asset, for others to be held against.
class ReferenceImages {
public:
    /// Each looks from other directions. The first guides a search, and must be quick. The others have the
    /// last word.
    enum Series : std::uint8_t { Search, Check, Stretch };

    ReferenceImages(Turntable original, double pixels, Series series, PitchRange range = {});

    /// The share of wrong pixels: over all directions, or over those from the side or from above if that is
    /// more. Its standard error is added. Once it is plainly above `limit`, the rest of the directions are
    /// skipped.
    [[nodiscard]] double errorOf(const Turntable& candidate, double limit);

private:
    Turntable original_;
    double pixels_;
    std::vector<Direction> directions_;
    std::vector<Image> pictures_;  ///< Drawn when first needed.
};

}  // namespace n64opt::judge
