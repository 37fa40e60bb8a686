// Commands as the SDK's `gs*` macros.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "lib/targets/f3dex/gbi/commands.h"

namespace n64opt::gbi {

using AddressNamer = std::function<std::string(Address)>;

/// One macro for each command, except that a depth branch and its target make one macro together.
[[nodiscard]] std::vector<std::string> print(std::span<const Command> commands, Family family,
                                             const AddressNamer& nameAddress);

/// One command of a binary. A word that no macro would reproduce comes out as a pair of numbers.
[[nodiscard]] std::string print(std::uint64_t word, Family family);

/// The SDK's name of an opcode, such as `G_TRI2`.
[[nodiscard]] std::string opcodeName(std::uint8_t opcode);

}  // namespace n64opt::gbi
