#include "formats/print/explanation.h"

#include <cmath>

#include <fmt/core.h>

namespace n64opt::formats {
namespace {

using pipeline::PassReport;

std::string headingOf(PassReport::Scope scope) {
    constexpr EnumNames<PassReport::Scope, 3> kScopes{
        {"the full mesh at 200 pixels", "the mean from 200 pixels to 12", "the mean standard view"}};
    return fmt::format("  {:<22} {:>10} {:>10} {:>9} {:>8}  in {}\n", "saved by", "RSP cycles", "RDP cycles",
                       "triangles", "bytes", kScopes[scope]);
}

std::string savings(const PassReport& pass, std::string_view remark) {
    const auto less = [](std::size_t a, std::size_t b) {
        return static_cast<std::int64_t>(a) - static_cast<std::int64_t>(b);
    };
    const pipeline::Measurement& before = pass.before;
    const pipeline::Measurement& after = pass.after;
    return fmt::format("  {:<22} {:>10} {:>10} {:>9} {:>8}  {}\n", pass.name,
                       std::llround(before.cost.rsp - after.cost.rsp),
                       std::llround(before.cost.rdp - after.cost.rdp),
                       less(before.triangles, after.triangles), less(before.bytes, after.bytes), remark);
}

std::string lineOf(const PassReport& pass) {
    const auto only = [&](std::string_view remark) {
        return fmt::format("  {:<64} {}\n", pass.name, remark);
    };
    switch (pass.outcome) {
        case PassReport::Outcome::Kept: return savings(pass, "kept");
        case PassReport::Outcome::DidNotPay: return savings(pass, "did not pay");
        case PassReport::Outcome::NotChosen: return savings(pass, "not chosen");
        case PassReport::Outcome::Done: return only("done");
        case PassReport::Outcome::NothingToDo: return only("nothing to do");
        case PassReport::Outcome::Disabled: return only("turned off");
    }
    return {};
}

}  // namespace

std::string explanationAsText(const pipeline::Explanation& explanation) {
    std::string text;
    for (std::size_t i = 0; i < explanation.size(); ++i) {
        if (i == 0 || explanation[i].scope != explanation[i - 1].scope)
            text += headingOf(explanation[i].scope);
        text += lineOf(explanation[i]);
    }
    return text + "\n";
}

}  // namespace n64opt::formats
