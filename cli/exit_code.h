#pragma once

#include <cstdint>

namespace n64opt::cli {

/// Of several, the highest is returned.
enum class ExitCode : std::uint8_t { Fine = 0, Finding = 1, BadUsage = 2, BadInput = 3 };

}  // namespace n64opt::cli
