#pragma once

#include "formats/read/model.h"

namespace n64opt::formats {

/// Runs a reader in another process, with memory and time in proportion to the file. The libraries that parse
/// models and images can crash, spin or ask for terabytes on a damaged one; here that is only an `Error`.
/// `read` must start no threads, and its errors must name a file.
[[nodiscard]] Model readIsolated(Model (*read)(const Path&), const Path& path);

}  // namespace n64opt::formats
