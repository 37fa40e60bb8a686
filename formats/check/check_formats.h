// What `check` prints.
#pragma once

#include "lib/budget/findings.h"

namespace n64opt::formats {

[[nodiscard]] std::string reviewAsText(const budget::Review& review);
[[nodiscard]] std::string reviewAsJson(const budget::Review& review);
/// For a pull request or a job's summary, with the costs before and after.
[[nodiscard]] std::string reviewAsMarkdown(const budget::Review& review);
[[nodiscard]] std::string reviewAsAnnotations(const budget::Review& review);
/// With a case for each asset and budget.
[[nodiscard]] std::string reviewAsJunit(const budget::Review& review);

struct CheckFormat {
    std::string_view name;
    std::string (*write)(const budget::Review&);
};

inline constexpr std::array kCheckFormats{
    CheckFormat{"text", reviewAsText}, CheckFormat{"json", reviewAsJson},
    CheckFormat{"markdown", reviewAsMarkdown}, CheckFormat{"github", reviewAsAnnotations},
    CheckFormat{"junit", reviewAsJunit}};

/// One sentence: how many assets there are, and how many fail or warn.
[[nodiscard]] std::string verdictOf(const budget::Review& review);

}  // namespace n64opt::formats
