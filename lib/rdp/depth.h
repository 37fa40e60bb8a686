// The Z buffer's number format: 18 bits of depth kept as a 3-bit exponent and an 11-bit mantissa, and the
// logarithm of the pixel's slope in 4 bits, of which two are hidden bits.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "lib/rdp/surface.h"

namespace n64opt::rdp {

inline constexpr int kFarthestDepth = 0x3FFFF;

[[nodiscard]] inline std::uint32_t packDepth(int depth, unsigned slopeLog) {
    // The exponent counts leading ones, so precision rises with distance, where perspective crowds the
    // values.
    const auto z = static_cast<std::uint32_t>(depth);
    const int exponent = std::min(std::countl_one(z << 14U), 7);
    const std::uint32_t mantissa = z >> std::max(6 - exponent, 0) & 0x7FFU;
    return static_cast<std::uint32_t>(exponent) << 13U | mantissa << 2U | slopeLog >> 2U |
           (slopeLog & 3U) << Surface::kHiddenShift;
}

struct StoredDepth {
    int exponent;
    int depth;
    unsigned slopeLog;

    explicit StoredDepth(std::uint32_t word)
        : exponent(static_cast<int>(word >> 13U & 7U)),
          depth(0x40000 - (0x40000 >> exponent) +
                static_cast<int>((word >> 2U & 0x7FFU) << std::max(6 - exponent, 0))),
          slopeLog((word & 3U) << 2U | (word >> Surface::kHiddenShift & 3U)) {}

    /// The logarithm of how far apart this and a new pixel may be and still count as one surface.
    [[nodiscard]] unsigned toleranceLog(unsigned newSlopeLog) const {
        // Where the format is coarse, the slope is taken to be larger.
        const unsigned own =
            exponent < 3 ? std::max(slopeLog + 1, 4U - static_cast<unsigned>(exponent)) : slopeLog;
        return std::min(std::max(own, newSlopeLog), 15U);
    }
};

/// The logarithm of a primitive's change in depth across a pixel, rounded up. Depths here have 15 bits.
[[nodiscard]] inline unsigned slopeLogOf(double perColumn, double perRow) {
    const auto whole = [](double slope) { return static_cast<unsigned>(std::min(std::abs(slope), 32767.0)); };
    return std::min(static_cast<unsigned>(std::bit_width(whole(perColumn) + whole(perRow))), 15U);
}

}  // namespace n64opt::rdp
