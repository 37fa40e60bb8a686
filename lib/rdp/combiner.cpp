#include "lib/rdp/combiner.h"

#include <algorithm>
#include <span>

#include "lib/base/error.h"

namespace n64opt::rdp {
namespace {

using enum CombinerInput;

/// An input of an equation: the sources that it can select, and its place in the command for each cycle.
/// Every selector past the end of `sources` means zero.
struct Input {
    std::span<const CombinerInput> sources;
    unsigned width;
    std::array<unsigned, 2> low;
};

constexpr std::array kColorA{Combined, Texel0, Texel1, Primitive, Shade, Environment, One, Noise};
constexpr std::array kColorB{Combined, Texel0, Texel1, Primitive, Shade, Environment, KeyCenter, K4};
constexpr std::array kColorC{Combined,
                             Texel0,
                             Texel1,
                             Primitive,
                             Shade,
                             Environment,
                             KeyScale,
                             CombinedAlpha,
                             Texel0Alpha,
                             Texel1Alpha,
                             PrimitiveAlpha,
                             ShadeAlpha,
                             EnvironmentAlpha,
                             LodFraction,
                             PrimitiveLodFraction,
                             K5};
constexpr std::array kSummand{Combined, Texel0, Texel1, Primitive, Shade, Environment, One};
constexpr std::array kAlphaC{LodFraction,         Texel0, Texel1, Primitive, Shade, Environment,
                             PrimitiveLodFraction};

constexpr std::array kColorInputs{Input{kColorA, 4, {52, 37}}, Input{kColorB, 4, {28, 24}},
                                  Input{kColorC, 5, {47, 32}}, Input{kSummand, 3, {15, 6}}};
constexpr std::array kAlphaInputs{Input{kSummand, 3, {44, 21}}, Input{kSummand, 3, {12, 3}},
                                  Input{kAlphaC, 3, {41, 18}}, Input{kSummand, 3, {9, 0}}};

template <class CombinerRef, class Visit>
void forEachInput(CombinerRef& combiner, Visit visit) {
    for (std::size_t cycle = 0; cycle < 2; ++cycle) {
        for (std::size_t i = 0; i < 4; ++i) {
            visit(combiner[cycle].color[i], kColorInputs[i], kColorInputs[i].low[cycle]);
            visit(combiner[cycle].alpha[i], kAlphaInputs[i], kAlphaInputs[i].low[cycle]);
        }
    }
}

CombinerInput withoutAlpha(CombinerInput source) {
    if (source < CombinedAlpha || source > EnvironmentAlpha) return source;
    return static_cast<CombinerInput>(static_cast<int>(source) - static_cast<int>(CombinedAlpha) +
                                      static_cast<int>(Combined));
}

bool reads(const Equation& equation, CombinerInput source) {
    const bool productVanishes = equation[2] == Zero || equation[0] == equation[1];
    return std::any_of(equation.begin() + (productVanishes ? 3 : 0), equation.end(),
                       [&](CombinerInput input) { return withoutAlpha(input) == source; });
}

}  // namespace

std::string_view nameOf(CombinerInput source) {
    static constexpr std::array<std::string_view, kCombinerInputCount> kNames{"0",
                                                                              "1",
                                                                              "COMBINED",
                                                                              "TEXEL0",
                                                                              "TEXEL1",
                                                                              "PRIMITIVE",
                                                                              "SHADE",
                                                                              "ENVIRONMENT",
                                                                              "COMBINED_ALPHA",
                                                                              "TEXEL0_ALPHA",
                                                                              "TEXEL1_ALPHA",
                                                                              "PRIMITIVE_ALPHA",
                                                                              "SHADE_ALPHA",
                                                                              "ENV_ALPHA",
                                                                              "LOD_FRACTION",
                                                                              "PRIM_LOD_FRAC",
                                                                              "NOISE",
                                                                              "CENTER",
                                                                              "SCALE",
                                                                              "K4",
                                                                              "K5"};
    return kNames[static_cast<std::size_t>(source)];
}

bool CombinerCycle::reads(CombinerInput source) const {
    return rdp::reads(color, source) || rdp::reads(alpha, source);
}

std::uint64_t packCombiner(const Combiner& combiner) {
    std::uint64_t bits = 0;
    forEachInput(combiner, [&](CombinerInput source, const Input& input, unsigned low) {
        const auto found = std::ranges::find(input.sources, source);
        if (source != Zero && found == input.sources.end()) {
            throw Error("the combiner cannot read " + std::string(nameOf(source)) + " at that input");
        }
        const std::uint64_t selector =
            source == Zero ? (1U << input.width) - 1 : found - input.sources.begin();
        bits |= selector << low;
    });
    return bits;
}

Combiner unpackCombiner(std::uint64_t bits) {
    Combiner combiner;
    forEachInput(combiner, [&](CombinerInput& source, const Input& input, unsigned low) {
        const std::size_t selector = bits >> low & ((1U << input.width) - 1);
        source = selector < input.sources.size() ? input.sources[selector] : Zero;
    });
    return combiner;
}

}  // namespace n64opt::rdp
