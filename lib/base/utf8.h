#pragma once

#include <string>
#include <string_view>

namespace n64opt {

/// Each byte that is not part of a character in UTF-8 becomes U+FFFD, the replacement character.
[[nodiscard]] std::u32string decodeUtf8(std::string_view text);

/// The same text, with those replacements.
[[nodiscard]] std::string asValidUtf8(std::string_view text);

}  // namespace n64opt
