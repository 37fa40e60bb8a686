#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace n64opt::gbi {

/// What the colour combiner can read. In an alpha equation, a colour stands for its alpha.
enum class Source : std::uint8_t {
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
inline constexpr std::size_t kSourceCount = static_cast<std::size_t>(Source::K5) + 1;

/// The name that `gsDPSetCombineLERP` takes.
[[nodiscard]] std::string_view nameOf(Source source);

/// (a - b) * c + d
using Equation = std::array<Source, 4>;

[[nodiscard]] constexpr Equation just(Source d) {
    return {Source::Zero, Source::Zero, Source::Zero, d};
}
[[nodiscard]] constexpr Equation product(Source a, Source c) {
    return {a, Source::Zero, c, Source::Zero};
}
[[nodiscard]] constexpr Equation mix(Source from, Source to, Source by) {
    return {to, from, by, from};
}

struct CombinerCycle {
    Equation color = just(Source::Zero);
    Equation alpha = just(Source::Zero);

    /// Whether `source`, or its alpha, can change the result.
    [[nodiscard]] bool reads(Source source) const;
    constexpr bool operator==(const CombinerCycle&) const = default;
};

using Combiner = std::array<CombinerCycle, 2>;

/// One-cycle mode runs the second slot, and the first is written alike.
[[nodiscard]] constexpr Combiner oneCycle(const CombinerCycle& cycle) {
    return {cycle, cycle};
}

[[nodiscard]] std::uint64_t packCombiner(const Combiner& combiner);
[[nodiscard]] Combiner unpackCombiner(std::uint64_t bits);

}  // namespace n64opt::gbi
