#pragma once

#include "lib/targets/f3dex/lists/compile.h"
#include "lib/targets/layout.h"

namespace n64opt::f3dex {

[[nodiscard]] targets::Layout layoutOf(const Compiled& compiled, const gbi::Binary& binary);

/// Throws unless the binary holds the runtime's tables as they were built, since the runtime trusts them.
void checkTables(const targets::Layout& layout, ByteView binary);

}  // namespace n64opt::f3dex
