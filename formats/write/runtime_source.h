// The text of lib/runtime, for a game to compile.
#pragma once

#include <string_view>

namespace n64opt::formats {

extern const std::string_view kRuntimeSource;
extern const std::string_view kRuntimeHeader;

}  // namespace n64opt::formats
