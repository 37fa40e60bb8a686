#include <map>

#include <fmt/core.h>

#include "lib/pipeline/mesh_passes.h"
#include "tests/bench/bench.h"
#include "tests/support/assets.h"

namespace n64opt::bench {

void printExact() {
    fmt::print(
        "| Model | RSP cycles | Fast64's over ours | RDP cycles | Fast64's over ours | Bytes | Fast64's | "
        "Wrong pixels | Fast64's | Mean error | Fast64's |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    std::vector<double> rspGains;
    std::vector<double> rdpGains;
    std::size_t bytes = 0;
    std::size_t peerBytes = 0;
    for (const test::CorpusModel& model : test::corpus()) {
        const pipeline::Asset asset = buildFile(model.source, test::settingsFor(pipeline::Preset::Exact));
        const judge::Cost peer = model.peer().cost(judge::kQuotedPixels);
        const auto [ours, theirs] =
            test::distancesFromSource(model.source, {asset.turntable(), model.peer()});
        fmt::print(
            "| {} | {:.0f} | {:.2f} | {:.0f} | {:.2f} | {} | {} | {:.2f}% | {:.2f}% | {:.2f} | {:.2f} |\n",
            model.name, asset.cost.rsp, rspGains.emplace_back(peer.rsp / asset.cost.rsp), asset.cost.rdp,
            rdpGains.emplace_back(peer.rdp / asset.cost.rdp), asset.artifact->size().binary,
            model.peerBytes.size(), 100 * ours.share(), 100 * theirs.share(), ours.meanError(),
            theirs.meanError());
        bytes += asset.artifact->size().binary;
        peerBytes += model.peerBytes.size();
    }
    fmt::print("| **Geometric mean; total** | | **{:.2f}** | | **{:.2f}** | **{}** | **{}** | | | | |\n",
               geometricMean(rspGains), geometricMean(rdpGains), bytes, peerBytes);
}

void printPasses() {
    struct Saved {
        int models = 0;
        std::vector<double> rsp;
        std::vector<double> rdp;
        std::vector<double> bytes;
    };
    std::map<std::string, Saved> saved;
    for (const test::CorpusModel& model : test::corpus()) {
        for (const pipeline::PassReport& report :
             buildFile(model.source, test::settingsFor(pipeline::Preset::Exact)).explanation) {
            Saved& entry = saved[report.name];
            const bool kept = report.outcome == pipeline::PassReport::Outcome::Kept;
            entry.models += kept ? 1 : 0;
            entry.rsp.push_back(kept ? report.after.cost.rsp / report.before.cost.rsp : 1);
            entry.rdp.push_back(kept ? report.after.cost.rdp / report.before.cost.rdp : 1);
            entry.bytes.push_back(kept ? static_cast<double>(report.after.bytes) /
                                             static_cast<double>(report.before.bytes)
                                       : 1);
        }
    }
    fmt::print("| Pass | Kept on | RSP | RDP | Bytes |\n|---|--:|--:|--:|--:|\n");
    const auto percent = [](const std::vector<double>& ratios) { return 100 * (1 - geometricMean(ratios)); };
    for (const auto& pass : pipeline::meshPasses()) {
        const Saved& entry = saved[std::string(pass.name)];
        fmt::print("| `{}` | {} | {:.1f}% | {:.1f}% | {:.1f}% |\n", pass.name, entry.models,
                   percent(entry.rsp), percent(entry.rdp), percent(entry.bytes));
    }
}

}  // namespace n64opt::bench
