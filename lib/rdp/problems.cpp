#include "lib/rdp/problems.h"

#include <algorithm>

#include <fmt/core.h>

namespace n64opt::rdp {

void ProblemLog::report(Rule rule, std::string_view message) {
    // The rules that stop a task are always kept, since they say why its figures are incomplete.
    const bool stopsTask = rule == Rule::NeverEnds || rule == Rule::ListStackOverflow;
    if (problems_.size() >= kMostProblems && !stopsTask) return;
    const auto same = [&](const Problem& old) { return old.rule == rule && old.address == address_; };
    if (std::ranges::any_of(problems_, same)) return;
    problems_.push_back({rule, address_, print_(word_), std::string(message)});
}

std::string describe(const Problem& problem) {
    return fmt::format("0x{:08X} {}: {} [{}]", problem.address, problem.command, problem.message,
                       kRuleNames[problem.rule]);
}

}  // namespace n64opt::rdp
