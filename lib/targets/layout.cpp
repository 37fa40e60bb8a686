#include "lib/targets/layout.h"

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/base/numbering.h"

namespace n64opt::targets {

ByteView partOf(ByteView binary, std::size_t offset, std::size_t bytes) {
    if (offset > binary.size() || bytes > binary.size() - offset)
        throw Error("does not match its binary; build it again");
    return binary.subspan(offset, bytes);
}

std::string hashOf(ByteView table) {
    return fmt::format("{:016x}", hashBytes(table.data(), table.size()));
}

}  // namespace n64opt::targets
