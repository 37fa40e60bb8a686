#include "lib/os/resource_limits.h"

#include <algorithm>
#include <ctime>
#include <fstream>

#include <sys/resource.h>
#include <unistd.h>

namespace n64opt::os {
namespace {

void setSoftLimit(int resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_max, most);
    setrlimit(resource, &limit);
}

}  // namespace

void allowMoreMemory(std::uintmax_t bytes) {
    rlim_t pagesInUse = 0;
    std::ifstream("/proc/self/statm") >> pagesInUse;
    setSoftLimit(RLIMIT_AS, pagesInUse * sysconf(_SC_PAGESIZE) + bytes);
}

void allowMoreProcessorTime(std::chrono::seconds time) {
    setSoftLimit(RLIMIT_CPU, std::clock() / CLOCKS_PER_SEC + time.count());
}

void forbidCoreFiles() {
    setSoftLimit(RLIMIT_CORE, 0);
}

}  // namespace n64opt::os
