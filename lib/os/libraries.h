#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace n64opt::os {

struct Library {
    std::filesystem::path path;  ///< As the loader found it, so it may be a symbolic link.
    std::string buildId;         ///< The linker's hash of its contents, in hexadecimal. Empty if it has none.
};

/// The shared libraries that the program started with, in the order of their loading. Those that a library
/// opens later are left out, so the answer does not depend on when it is asked.
[[nodiscard]] const std::vector<Library>& loadedLibraries();

}  // namespace n64opt::os
