#include "lib/base/diagnostics.h"

#include <algorithm>

namespace n64opt {
namespace {

void addOnce(std::vector<std::string>& list, std::string text) {
    if (std::ranges::find(list, text) == list.end()) list.push_back(std::move(text));
}

}  // namespace

void Diagnostics::warn(std::string text) {
    addOnce(warnings, std::move(text));
}

void Diagnostics::note(std::string text) {
    addOnce(notes, std::move(text));
}

}  // namespace n64opt
