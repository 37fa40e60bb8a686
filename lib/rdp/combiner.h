#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace n64opt::rdp {

/// What the colour combiner can read. In an alpha equation, a colour stands for its alpha.
enum class CombinerInput : std::uint8_t {
    Zero,
    One,
    Combined,
    Texel0,
    Texel1,
    Primitive,
    Shade,
    Environment,
    CombinedAlpha,
    Texel0Alpha,
    Texel1Alpha,
    PrimitiveAlpha,
    ShadeAlpha,
    EnvironmentAlpha,
    LodFraction,
    PrimitiveLodFraction,
    Noise,
    KeyCenter,
    KeyScale,
    K4,
    K5,
};
inline constexpr std::size_t kCombinerInputCount = static_cast<std::size_t>(CombinerInput::K5) + 1;

/// The name that `gsDPSetCombineLERP` takes.
[[nodiscard]] std::string_view nameOf(CombinerInput source);

/// (a - b) * c + d
using Equation = std::array<CombinerInput, 4>;

[[nodiscard]] constexpr Equation just(CombinerInput d) {
    return {CombinerInput::Zero, CombinerInput::Zero, CombinerInput::Zero, d};
}
[[nodiscard]] constexpr Equation product(CombinerInput a, CombinerInput c) {
    return {a, CombinerInput::Zero, c, CombinerInput::Zero};
}
[[nodiscard]] constexpr Equation mix(CombinerInput from, CombinerInput to, CombinerInput by) {
    return {to, from, by, from};
}

struct CombinerCycle {
    Equation color = just(CombinerInput::Zero);
    Equation alpha = just(CombinerInput::Zero);

    /// Whether `source`, or its alpha, can change the result.
    [[nodiscard]] bool reads(CombinerInput source) const;
    constexpr bool operator==(const CombinerCycle&) const = default;
};

using Combiner = std::array<CombinerCycle, 2>;

/// One-cycle mode runs the second slot, and the first is written alike.
[[nodiscard]] constexpr Combiner oneCycle(const CombinerCycle& cycle) {
    return {cycle, cycle};
}

[[nodiscard]] std::uint64_t packCombiner(const Combiner& combiner);
[[nodiscard]] Combiner unpackCombiner(std::uint64_t bits);

}  // namespace n64opt::rdp
