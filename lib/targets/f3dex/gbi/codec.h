// Commands to 64-bit words and back, by way of their descriptions.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "lib/targets/f3dex/gbi/commands.h"

namespace n64opt::gbi {

/// What a walker over a description does with the parts that it has no use for.
struct Describer {
    Family family;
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
[[nodiscard]] constexpr T decodeAs(std::uint64_t word, Family family = Family::F3dex2) {
    T command{};
    Decoder decoder{{family}, word};
    command.describe(decoder);
    return command;
}

/// Empty if no command has that opcode.
[[nodiscard]] std::optional<Command> decode(std::uint64_t word, Family family);

/// `symbols` has the segmented address of each symbol that the command may name.
[[nodiscard]] std::uint64_t encode(const Command& command, Family family, std::span<const U32> symbols = {});

/// The command's pointer, if it has one. It is always the low word.
[[nodiscard]] std::optional<Address> addressIn(const Command& command);

}  // namespace n64opt::gbi
