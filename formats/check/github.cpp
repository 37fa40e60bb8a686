#include <fmt/core.h>

#include "formats/check/check_formats.h"
#include "formats/write/escape.h"

namespace n64opt::formats {

std::string reviewAsAnnotations(const budget::Review& review) {
    std::string text;
    // GitHub shows only the first ten of each kind.
    for (const auto& [subject, file, finding] : budget::worstFirst(review)) {
        const std::string title = fmt::format("{} {}{}", budget::kFindingKindNames[finding->kind],
                                              finding->metric.empty() ? "problem" : "for ", finding->metric);
        text += fmt::format("::{} file={},title=n64opt {}::{}\n",
                            finding->severity == budget::Severity::Fail ? "error" : "warning",
                            inAnnotation(file, true), title,
                            inAnnotation(subject + ": " + finding->text(), false));
    }
    return text + verdictOf(review) + "\n";
}

}  // namespace n64opt::formats
