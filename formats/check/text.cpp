#include <fmt/core.h>

#include "formats/check/check_formats.h"
#include "formats/write/escape.h"

namespace n64opt::formats {

using namespace pipeline;

std::string verdictOf(const Review& review) {
    const auto count = [&](Severity severity) {
        return std::ranges::count_if(
            review.assets, [&](const AssetReview& one) { return worstOf(one.findings) == severity; });
    };
    return fmt::format("{} asset{} checked: {} failed, {} with warnings.", review.assets.size(),
                       review.assets.size() == 1 ? "" : "s", count(Severity::Fail), count(Severity::Warn));
}

std::string reviewAsText(const Review& review) {
    std::string text;
    bool grown = false;
    for (const auto& [subject, file, finding] : worstFirst(review)) {
        text += fmt::format("{}: {}: {}\n", finding->severity == Severity::Fail ? "error" : "warning",
                            onOneLine(subject), onOneLine(finding->message));
        if (!finding->remedy.empty()) text += fmt::format("    {}\n", onOneLine(finding->remedy));
        grown = grown || finding->kind == Finding::Kind::Baseline;
    }
    return text + verdictOf(review) +
           (grown ? " If the growth is meant, accept it with --write-baseline.\n" : "\n");
}

}  // namespace n64opt::formats
