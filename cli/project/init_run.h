// A first n64opt.json, for the art in a folder.
#pragma once

#include "formats/read/files.h"

namespace n64opt::project {

struct Started {
    std::string profile;
    std::size_t models = 0;
    std::size_t maps = 0;
    std::vector<std::string> unreadable;  ///< Why, for each.
};

/// Writes the settings and their schema in the working folder. Throws if there are settings already.
[[nodiscard]] Started startProject();

}  // namespace n64opt::project
