#include "lib/os/allocator.h"

#include <malloc.h>

namespace n64opt::os {

void keepFreedMemory() {
    // Blocks under this size come from the heap, and not from mappings of their own. glibc allows no more.
    constexpr int kLargestHeapBlock = 32 << 20;
    // The heap shrinks only when this much is free at its top, which is room for several such blocks.
    constexpr int kMostKept = 8 * kLargestHeapBlock;
    mallopt(M_MMAP_THRESHOLD, kLargestHeapBlock);
    mallopt(M_TRIM_THRESHOLD, kMostKept);
}

}  // namespace n64opt::os
