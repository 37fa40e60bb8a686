#pragma once

#include <span>
#include <string>

#include "formats/read/files.h"

namespace n64opt::formats {

/// A Make rule that makes the outputs depend on the inputs. Each input also gets an empty rule, so that
/// deleting one rebuilds the outputs rather than stopping Make. Throws on a name that Make cannot spell.
[[nodiscard]] std::string depfileRule(std::span<const Path> outputs, std::span<const Path> inputs);

}  // namespace n64opt::formats
