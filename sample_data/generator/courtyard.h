#pragma once

#include <map>
#include <string>

#include "lib/base/bytes.h"

namespace n64opt::samples {

/// The files of `sample_data/game`: the map `maps/courtyard.bsp`, its shader script and its textures.
[[nodiscard]] std::map<std::string, Bytes> courtyardFiles();

}  // namespace n64opt::samples
