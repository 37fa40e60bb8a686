#pragma once

#include <bit>
#include <cstdint>

#include "lib/image/image.h"

namespace n64opt {

/// Four numbers in one vector register, through the compiler's portable vector types.
using Int4 = std::int32_t __attribute__((vector_size(16)));
using Float4 = float __attribute__((vector_size(16)));

[[nodiscard]] inline Int4 splat(int value) {
    return Int4{value, value, value, value};
}
[[nodiscard]] inline Int4 minLanes(Int4 a, Int4 b) {
    return a < b ? a : b;
}
[[nodiscard]] inline Int4 maxLanes(Int4 a, Int4 b) {
    return a > b ? a : b;
}
[[nodiscard]] inline Int4 clampToByte(Int4 a) {
    return minLanes(maxLanes(a, splat(0)), splat(255));
}
[[nodiscard]] inline Int4 truncateLanes(Float4 a) {
    return __builtin_convertvector(a, Int4);
}
[[nodiscard]] inline Float4 toFloats(Int4 a) {
    return __builtin_convertvector(a, Float4);
}

namespace detail {
using Byte16 = std::uint8_t __attribute__((vector_size(16)));
static_assert(std::endian::native == std::endian::little, "the byte shuffles below are little-endian");
}  // namespace detail

[[nodiscard]] inline Int4 toLanes(Rgba c) {
    const auto bytes = std::bit_cast<detail::Byte16>(Int4{std::bit_cast<std::int32_t>(c), 0, 0, 0});
    return std::bit_cast<Int4>(
        __builtin_shufflevector(bytes, bytes, 0, 4, 4, 4, 1, 4, 4, 4, 2, 4, 4, 4, 3, 4, 4, 4));
}

/// The low byte of each lane.
[[nodiscard]] inline Rgba toRgba(Int4 a) {
    const auto bytes = std::bit_cast<detail::Byte16>(a);
    return std::bit_cast<Rgba>(std::bit_cast<Int4>(
        __builtin_shufflevector(bytes, bytes, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))[0]);
}

}  // namespace n64opt
