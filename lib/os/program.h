// The running program.
#pragma once

#include <filesystem>

namespace n64opt::os {

/// A path by which our own program can be read or run, even if its file has since been replaced.
[[nodiscard]] std::filesystem::path ownPath();

[[nodiscard]] long processId();

}  // namespace n64opt::os
