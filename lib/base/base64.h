#pragma once

#include <string>

#include "lib/base/bytes.h"

namespace n64opt {

/// As RFC 4648 has it, with padding.
[[nodiscard]] std::string toBase64(ByteView bytes);

}  // namespace n64opt
