// Printing. Names from users' files cannot move the cursor or change colours.
#pragma once

#include <string_view>

namespace n64opt::cli {

/// To standard output.
void printText(std::string_view text);

/// To standard error, as "kind: text".
void printMessage(std::string_view kind, std::string_view text);

/// Shows a line on standard error, if that is a terminal, until anything else is printed.
void showStatus(std::string_view text);

}  // namespace n64opt::cli
