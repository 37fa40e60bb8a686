// Source files that the program holds the text of.
#pragma once

#include <span>
#include <string_view>

namespace n64opt::formats {

struct SourceFile {
    std::string_view name;
    std::string_view text;
};

/// lib/runtime, for a game to compile.
[[nodiscard]] std::span<const SourceFile> runtimeSources();
/// formats/report/page, in order of their names.
[[nodiscard]] std::span<const SourceFile> reportSources();

}  // namespace n64opt::formats
