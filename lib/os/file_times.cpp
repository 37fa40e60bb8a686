#include "lib/os/file_times.h"

#include <sys/stat.h>

namespace n64opt::os {

bool changedSince(const std::filesystem::path& path, std::chrono::system_clock::time_point time) {
    struct stat about = {};
    if (stat(path.c_str(), &about) != 0) return true;
    const auto changed =
        std::chrono::seconds(about.st_ctim.tv_sec) + std::chrono::nanoseconds(about.st_ctim.tv_nsec);
    return changed > time.time_since_epoch();
}

}  // namespace n64opt::os
