#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace n64opt {

/// What library code has to tell the user. It never prints.
struct Diagnostics {
    std::vector<std::string> warnings;  ///< Something in the source could not be kept.
    std::vector<std::string> notes;     ///< A choice was made on the user's behalf.

    void warn(std::string text) { addOnce(warnings, std::move(text)); }
    void note(std::string text) { addOnce(notes, std::move(text)); }

private:
    static void addOnce(std::vector<std::string>& list, std::string text) {
        if (std::ranges::find(list, text) == list.end()) list.push_back(std::move(text));
    }
};

}  // namespace n64opt
