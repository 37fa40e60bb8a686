// The names of the JSON types, for headers. The library itself takes seconds to compile in each file that has
// it.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace n64opt::formats {

/// What we write. Its keys stay in the order in which they were added.
using Json = nlohmann::ordered_json;

/// What a user wrote. Its keys are sorted, so equal settings have equal text, and a large object is quick to
/// search.
using Value = nlohmann::json;

}  // namespace n64opt::formats
