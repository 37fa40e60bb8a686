#include <fmt/core.h>

#include "formats/check/check_formats.h"
#include "formats/write/escape.h"

namespace n64opt::formats {

std::string reviewAsAnnotations(const pipeline::Review& review) {
    std::string text;
    // GitHub shows only the first ten of each kind.
    for (const auto& [subject, file, finding] : pipeline::worstFirst(review)) {
        const std::string title = fmt::format("{} {}{}", pipeline::kFindingKindNames[finding->kind],
                                              finding->figure.empty() ? "problem" : "for ", finding->figure);
        text += fmt::format("::{} file={},title=n64opt {}::{}\n",
                            finding->severity == pipeline::Severity::Fail ? "error" : "warning",
                            inAnnotation(file, true), title,
                            inAnnotation(subject + ": " + finding->text(), false));
    }
    return text + verdictOf(review) + "\n";
}

}  // namespace n64opt::formats
