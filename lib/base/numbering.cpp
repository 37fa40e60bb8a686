#include "lib/base/numbering.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace n64opt {

std::size_t hashBytes(const void* bytes, std::size_t size) {
    return XXH3_64bits(bytes, size);
}

}  // namespace n64opt
