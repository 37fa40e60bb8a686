#pragma once

#include <map>
#include <string>

#include "lib/scene/scene.h"

namespace n64opt::samples {

/// The models of `sample_data/`, in metres, by name.
[[nodiscard]] std::map<std::string, Mesh> all();

}  // namespace n64opt::samples
