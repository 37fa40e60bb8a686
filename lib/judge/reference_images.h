// Whether a cheaper version of an asset looks the same as the full one, at one size.
#pragma once

#include <vector>

#include "lib/judge/likeness.h"
#include "lib/judge/specimen.h"

namespace n64opt::judge {

/// In degrees.
struct PitchRange {
    double lowest = -90;
    double highest = 90;
};

/// Pictures of the full asset, for others to be held against.
class Lookalike {
public:
    /// `original` must outlive it. Each `series` looks from other directions.
    Lookalike(const Subject& original, double pixels, int series, PitchRange range = {});

    /// The share of wrong pixels: over all directions, or over those from the side or from above if that is
    /// more. Its standard error is added. Once it is plainly above `limit`, the rest of the directions are
    /// skipped.
    [[nodiscard]] double errorOf(const Subject& candidate, double limit);

private:
    Subject original_;
    double pixels_;
    std::vector<Direction> directions_;
    std::vector<Image> pictures_;  ///< Drawn when first needed.
};

}  // namespace n64opt::judge
