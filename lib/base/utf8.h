#pragma once

#include <string>
#include <string_view>

namespace n64opt {

/// Each byte that is not part of a character in UTF-8 becomes U+FFFD, the replacement character.
[[nodiscard]] std::string asValidUtf8(std::string_view text);

}  // namespace n64opt
