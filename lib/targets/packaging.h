// How an asset's files fit into a game's build.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/base/names.h"
#include "lib/targets/f3dex/gbi/program.h"

namespace n64opt::formats {

struct Packaging {
    std::string name;         ///< Of its files.
    std::string prefix = {};  ///< Before the name, in its symbols.
    std::vector<std::string> includes{"<ultra64.h>"};
    std::uint32_t modelSegment = gbi::kAssetSegment;
    std::uint32_t levelSegment = gbi::kAssetSegment;
    bool relocatable = false;

    /// What its symbols begin with: a C identifier, and an underscore.
    [[nodiscard]] std::string symbolPrefix() const {
        const std::string whole = prefix + name;
        const bool needsLead = whole.empty() || (whole.front() >= '0' && whole.front() <= '9');
        return std::string(needsLead ? "_" : "").append(identifierOf(whole)).append("_");
    }
};

}  // namespace n64opt::formats
