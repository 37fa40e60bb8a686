// How an asset's files fit into a game's build.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "lib/base/console.h"
#include "lib/base/names.h"

namespace n64opt::targets {

/// The contents of files, by their names.
using Files = std::map<std::string, std::string>;

struct Packaging {
    std::string name;         ///< Of its files.
    std::string prefix = {};  ///< Before the name, in its symbols.
    std::vector<std::string> includes{"<ultra64.h>"};
    std::uint32_t modelSegment = kAssetSegment;
    std::uint32_t levelSegment = kAssetSegment;
    bool relocatable = false;

    /// What its symbols begin with: a C identifier, and an underscore.
    [[nodiscard]] std::string symbolPrefix() const {
        const std::string whole = prefix + name;
        const bool needsLead = whole.empty() || (whole.front() >= '0' && whole.front() <= '9');
        return std::string(needsLead ? "_" : "").append(identifierOf(whole)).append("_");
    }
};

}  // namespace n64opt::targets
