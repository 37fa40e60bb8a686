// The data that commands point at, in the RSP's fixed-point formats.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include <glm/mat4x4.hpp>

#include "lib/base/bytes.h"
#include "lib/base/console.h"
#include "lib/image/image.h"

namespace n64opt::gbi {

/// The SDK's `Vtx`.
struct Vertex {
    static constexpr std::uint32_t kBytes = 16;
    std::array<std::int16_t, 3> position{};
    std::uint16_t packedNormal = 0;  ///< 5-6-5, read by F3DEX3 alone.
    std::array<std::int16_t, 2> texCoords{};
    Rgba shade{};  ///< A colour or, under lighting, a signed normal; then alpha.

    [[nodiscard]] static Vertex load(const std::uint8_t* from) {
        return {
            {loadBig<std::int16_t>(from), loadBig<std::int16_t>(from + 2), loadBig<std::int16_t>(from + 4)},
            loadBig<std::uint16_t>(from + 6),
            {loadBig<std::int16_t>(from + 8), loadBig<std::int16_t>(from + 10)},
            {from[12], from[13], from[14], from[15]}};
    }
    void appendTo(Bytes& bytes) const;
    auto operator<=>(const Vertex&) const = default;
};

/// A direction is three signed bytes, 127 long.
[[nodiscard]] inline glm::vec3 unpackDirection(const std::uint8_t* bytes) {
    return glm::vec3(static_cast<std::int8_t>(bytes[0]), static_cast<std::int8_t>(bytes[1]),
                     static_cast<std::int8_t>(bytes[2])) /
           128.0F;
}

/// Each axis is in range for its 5, 6 or 5 signed bits.
[[nodiscard]] std::uint16_t packNormal565(std::array<std::int8_t, 3> axes);
[[nodiscard]] inline glm::vec3 unpackNormal565(unsigned packed) {
    return glm::vec3(static_cast<std::int16_t>(packed & 0xF800U), static_cast<std::int16_t>(packed << 5U),
                     static_cast<std::int16_t>(packed << 11U)) /
           32768.0F;
}

/// The SDK's `Mtx`: sixteen s15.16 numbers, all the whole parts before all the fractions. The SDK multiplies
/// row vectors by row-major matrices, which is the same memory as GLM's columns.
struct Matrix {
    static constexpr std::uint32_t kBytes = 64;
    std::array<std::int32_t, 16> cells{};

    /// Throws if a number does not fit.
    [[nodiscard]] static Matrix from(const glm::dmat4& matrix);
    [[nodiscard]] static Matrix load(const std::uint8_t* from);
    [[nodiscard]] glm::dmat4 value() const;
    void appendTo(Bytes& bytes) const;
};

}  // namespace n64opt::gbi
