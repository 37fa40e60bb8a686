#include "formats/print/explanation.h"

#include <fmt/core.h>

namespace n64opt::formats {
namespace {

using pipeline::Measurement;
using pipeline::PassReport;

std::string savings(std::string_view name, const Measurement& before, const Measurement& after,
                    std::string_view remark) {
    const auto less = [](std::size_t a, std::size_t b) {
        return static_cast<std::int64_t>(a) - static_cast<std::int64_t>(b);
    };
    return fmt::format("  {:<22} {:>10} {:>10} {:>9} {:>8}  {}\n", name,
                       std::llround(before.cost.rsp - after.cost.rsp),
                       std::llround(before.cost.rdp - after.cost.rdp),
                       less(before.triangles, after.triangles), less(before.bytes, after.bytes), remark);
}

}  // namespace

std::string explanationAsText(const pipeline::Explanation& explanation) {
    std::string text = fmt::format("  {:<22} {:>10} {:>10} {:>9} {:>8}\n", "saved by", "RSP cycles",
                                   "RDP cycles", "triangles", "bytes");
    for (const PassReport& pass : explanation.passes) {
        switch (pass.outcome) {
            case PassReport::Outcome::Kept:
                text += savings(pass.name, pass.before, pass.after, "kept");
                break;
            case PassReport::Outcome::DidNotPay:
                text += savings(pass.name, pass.before, pass.after, "did not pay");
                break;
            case PassReport::Outcome::NothingToDo:
                text += fmt::format("  {:<64} nothing to do\n", pass.name);
                break;
            case PassReport::Outcome::Disabled:
                text += fmt::format("  {:<64} turned off\n", pass.name);
                break;
        }
    }
    for (const auto& [mode, measured] : explanation.otherAntialiasing) {
        text += savings(fmt::format("antialiasing {}", kAntialiasingNames[mode]), explanation.result,
                        measured, "not chosen");
    }
    return text + "\n";
}

}  // namespace n64opt::formats
