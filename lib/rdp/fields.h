// How a command describes its 64 bits.
//
// Each command describes itself once, in `describe`: its macro, then its fields in the order of the macro's
// arguments. Decoding, encoding and printing all walk that description.
#pragma once

#include <cstdint>

#include "lib/rdp/combiner.h"

namespace n64opt::rdp {

using U32 = std::uint32_t;

/// Where data lives: an offset from one of a `Program`'s symbols or, with no symbol, a segmented address.
struct Address {
    static constexpr std::int32_t kNoSymbol = -1;
    U32 offset = 0;
    std::int32_t symbol = kNoSymbol;

    [[nodiscard]] constexpr Address plus(U32 bytes) const { return {offset + bytes, symbol}; }
    constexpr bool operator==(const Address&) const = default;
};

/// How a field reads as a macro argument.
enum class Style : std::uint8_t {
    Decimal,
    Hex,
    Hidden,
    OnOff,
    Format,
    Size,
    Wrap,
    Geometry,
    MatrixFlags,
    VertexField,
    WordIndex,
    MemoryIndex,
    Quarters,
    HighModes,
    LowModes,
};

/// A field of the 64-bit command, which holds `(value * scale + bias) ^ flip`. One of no width is only
/// printed.
struct Field {
    unsigned low;
    unsigned width;
    Style style = Style::Decimal;
    int scale = 1;
    int bias = 0;
    U32 flip = 0;
};

[[nodiscard]] constexpr Field lessOneAt(unsigned low, unsigned width) {
    return {low, width, Style::Decimal, 1, -1};
}

/// What a walker over a description does with the parts that it has no use for.
struct Describer {
    constexpr void macro(const char* /*name*/) {}
    constexpr void literal(const char* /*argument*/) {}
    constexpr void constant(U32 /*value*/, Field /*field*/) {}
    constexpr void modeMask(U32 /*mask*/) {}
};

[[nodiscard]] constexpr U32 maskOf(Field field) {
    return static_cast<U32>((std::uint64_t{1} << field.width) - 1);
}

[[nodiscard]] constexpr std::uint8_t opcodeOf(std::uint64_t word) {
    return static_cast<std::uint8_t>(word >> 56U);
}

struct Decoder : Describer {
    std::uint64_t word;

    template <class T>
    constexpr void operator()(T& value, Field field) const {
        if (field.width == 0) return;
        const std::int64_t stored = (static_cast<U32>(word >> field.low) & maskOf(field)) ^ field.flip;
        value = static_cast<T>((stored - field.bias) / field.scale);
    }
    constexpr void operator()(Address& address) const { address = {static_cast<U32>(word)}; }
    void operator()(Combiner& combiner) const { combiner = unpackCombiner(word); }
};

/// Reads `word` as a command of a known type.
template <class T>
[[nodiscard]] constexpr T decodeAs(std::uint64_t word) {
    T command{};
    Decoder decoder{{}, word};
    command.describe(decoder);
    return command;
}

}  // namespace n64opt::rdp
