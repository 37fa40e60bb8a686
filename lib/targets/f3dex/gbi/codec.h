// Commands to 64-bit words and back, by way of their descriptions.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "lib/targets/f3dex/gbi/commands.h"

namespace n64opt::gbi {

/// The RSP's commands are described differently for each family of microcodes.
struct FamilyDescriber : Describer {
    Family family;
};

/// Reads `word` as a command of a known type.
template <class T>
[[nodiscard]] constexpr T decodeFor(Family family, std::uint64_t word) {
    struct FamilyDecoder : Decoder {
        Family family;
    };
    T command{};
    FamilyDecoder decoder{{{}, word}, family};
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
