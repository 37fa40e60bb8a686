#include "lib/os/program.h"

#include <unistd.h>

namespace n64opt::os {

std::filesystem::path ownPath() {
    // The link always leads to us. Its target is the better name, for lists of processes and for debuggers.
    const std::filesystem::path link = "/proc/self/exe";
    std::error_code gone;
    const std::filesystem::path target = std::filesystem::canonical(link, gone);
    return gone ? link : target;
}

long processId() {
    return getpid();
}

}  // namespace n64opt::os
