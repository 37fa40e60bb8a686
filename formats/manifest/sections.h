// What the sections of a manifest have in common.
#pragma once

#include <fmt/core.h>

#include "formats/json.h"
#include "lib/base/error.h"
#include "lib/targets/f3dex/simulate/model_runtime.h"
#include "lib/scene/indexing.h"

namespace n64opt::formats {

/// Of a table that the runtime reads with no checks. Throws if the binary ends before it does.
[[nodiscard]] inline std::string hashOf(ByteView binary, std::size_t offset, std::size_t bytes) {
    if (offset > binary.size() || bytes > binary.size() - offset)
        throw Error("does not match its binary; build it again");
    return fmt::format("{:016x}", hashBytes(binary.data() + offset, bytes));
}

[[nodiscard]] inline Json offsetsAsJson(judge::RuntimeOffsets offsets) {
    return {{"table", offsets.table}, {"calls", offsets.calls}};
}

[[nodiscard]] inline std::optional<judge::RuntimeOffsets> runtimeIn(const Json& json, ByteView binary) {
    if (!json.contains("runtime")) return std::nullopt;
    const judge::RuntimeOffsets offsets{json.at("runtime").at("table"), json.at("runtime").at("calls")};
    if (!judge::holdsRuntimeTables(binary, offsets))
        throw Error("does not match its binary, which has no runtime tables there; build it again");
    return offsets;
}

}  // namespace n64opt::formats
