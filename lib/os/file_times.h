#pragma once

#include <chrono>
#include <filesystem>

namespace n64opt::os {

/// By the time of the file's last change of any kind, which no tool can set. True if the file is gone.
[[nodiscard]] bool changedSince(const std::filesystem::path& path,
                                std::chrono::system_clock::time_point time);

}  // namespace n64opt::os
