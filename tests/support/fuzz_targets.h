// The parsers that we wrote, each as a function of any bytes. It may throw `Error`, and must do nothing
// worse.
#pragma once

#include <span>
#include <string_view>

#include "lib/base/bytes.h"

namespace n64opt::test {

struct FuzzTarget {
    std::string_view name;
    void (*parse)(ByteView);
    std::vector<Bytes> (*seeds)();

    /// Returns whether the bytes were accepted.
    bool operator()(ByteView bytes) const;
};

[[nodiscard]] std::span<const FuzzTarget> fuzzTargets();
[[nodiscard]] const FuzzTarget& fuzzTarget(std::string_view name);

/// One triangle, with this shader.
[[nodiscard]] Bytes smallMd3(const std::string& shader);

}  // namespace n64opt::test
