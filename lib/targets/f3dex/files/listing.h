#pragma once

#include <map>
#include <string>

#include "lib/base/bytes.h"
#include "lib/targets/f3dex/gbi/microcode.h"

namespace n64opt::f3dex {

/// For a list that has no name of its own.
[[nodiscard]] std::string nameOfEntry(std::uint32_t offset);

/// Every command that the named lists of a segment 6 binary can reach, one to a line with its address.
[[nodiscard]] std::string writeListing(ByteView binary, gbi::Family family,
                                       const std::map<std::uint32_t, std::string>& lists);

}  // namespace n64opt::f3dex
