// The text of lib/runtime, for a game to compile.
#pragma once

#include <span>
#include <string_view>

namespace n64opt::formats {

struct SourceFile {
    std::string_view name;
    std::string_view text;
};

[[nodiscard]] std::span<const SourceFile> runtimeSources();

}  // namespace n64opt::formats
