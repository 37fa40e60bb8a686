#pragma once

#include <bit>
#include <cmath>

#include "lib/base/bytes.h"

namespace n64opt::f3dex {

/// A float for the runtime. It multiplies by these, and a product too near zero would trap.
[[nodiscard]] inline std::uint32_t floatWord(double value, double least = 1e-6) {
    return std::bit_cast<std::uint32_t>(std::abs(value) < least ? 0 : static_cast<float>(value));
}

inline void appendFloat(Bytes& bytes, double value) {
    appendBig(bytes, floatWord(value));
}

}  // namespace n64opt::f3dex
