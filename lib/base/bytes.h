#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace n64opt {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// Reads a big-endian integer, the console's byte order.
template <class T>
[[nodiscard]] inline T loadBig(const std::uint8_t* from) {
    std::make_unsigned_t<T> value = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < sizeof(T); ++i) value = static_cast<decltype(value)>(value << 8U | from[i]);
    return static_cast<T>(value);
}

template <class T>
inline void storeBig(std::uint8_t* to, T value) {
    const auto bits = static_cast<std::make_unsigned_t<T>>(value);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < sizeof(T); ++i) {
        to[i] = static_cast<std::uint8_t>(bits >> (8 * (sizeof(T) - 1 - i)));
    }
}

template <class T>
inline void appendBig(Bytes& to, T value) {
    to.resize(to.size() + sizeof(T));
    storeBig(to.data() + to.size() - sizeof(T), value);
}

template <class T>
[[nodiscard]] constexpr T roundUp(T value, std::type_identity_t<T> multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

}  // namespace n64opt
