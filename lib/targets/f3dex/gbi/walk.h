// Finding the commands in a binary without running it.
#pragma once

#include <span>
#include <vector>

#include "lib/base/bytes.h"
#include "lib/targets/f3dex/gbi/commands.h"

namespace n64opt::gbi {

/// Whether the command after this one belongs to another list.
[[nodiscard]] bool endsList(std::uint64_t word);

/// The offsets of all the commands that the lists at `entries` can reach within `segment`, in rising order.
[[nodiscard]] std::vector<U32> reachableCommands(ByteView binary, U32 segment, std::span<const U32> entries);

/// Those of `reachableCommands` whose low word is a pointer.
[[nodiscard]] std::vector<U32> reachablePointers(ByteView binary, U32 segment, std::span<const U32> entries);

/// Where the lists of a binary with no manifest seem to start: runs of valid commands that end in a return
/// and that no other list calls.
[[nodiscard]] std::vector<U32> guessEntries(ByteView binary, U32 segment, Family family);

}  // namespace n64opt::gbi
