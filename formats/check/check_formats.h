// What `check` prints.
#pragma once

#include "lib/report/review.h"

namespace n64opt::formats {

[[nodiscard]] std::string reviewAsText(const pipeline::Review& review);
[[nodiscard]] std::string reviewAsJson(const pipeline::Review& review);
/// For a pull request or a job's summary, with the costs before and after.
[[nodiscard]] std::string reviewAsMarkdown(const pipeline::Review& review);
[[nodiscard]] std::string reviewAsAnnotations(const pipeline::Review& review);
/// With a case for each asset and budget.
[[nodiscard]] std::string reviewAsJunit(const pipeline::Review& review);

struct CheckFormat {
    std::string_view name;
    std::string (*write)(const pipeline::Review&);
};

inline constexpr std::array kCheckFormats{
    CheckFormat{"text", reviewAsText}, CheckFormat{"json", reviewAsJson},
    CheckFormat{"markdown", reviewAsMarkdown}, CheckFormat{"github", reviewAsAnnotations},
    CheckFormat{"junit", reviewAsJunit}};

/// One sentence: how many assets there are, and how many fail or warn.
[[nodiscard]] std::string verdictOf(const pipeline::Review& review);

}  // namespace n64opt::formats
