// Keeping users' text as text, wherever it is put.
#pragma once

#include <string>

namespace n64opt::formats {

/// Valid UTF-8, with a space for each run of line breaks, tabs and other control characters.
[[nodiscard]] std::string onOneLine(std::string_view text);

/// For HTML or XML, in an element or in an attribute.
[[nodiscard]] std::string inMarkup(std::string_view text);

/// For a line or a table's cell. Nothing in it becomes a link, a mention or a tag.
[[nodiscard]] std::string inMarkdown(std::string_view text);

/// For the message of a GitHub workflow command, or for the value of one of its properties.
[[nodiscard]] std::string inAnnotation(std::string_view text, bool property);

}  // namespace n64opt::formats
