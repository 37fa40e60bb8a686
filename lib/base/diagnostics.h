#pragma once

#include <string>
#include <vector>

namespace n64opt {

/// What library code has to tell the user. It never prints.
struct Diagnostics {
    std::vector<std::string> warnings;  ///< Something in the source could not be kept.
    std::vector<std::string> notes;     ///< A choice was made on the user's behalf.

    /// Each keeps a text only once.
    void warn(std::string text);
    void note(std::string text);
};

}  // namespace n64opt
