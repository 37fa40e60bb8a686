// The most useful thing to change, for each finding.
#pragma once

#include <vector>

#include "lib/budget/findings.h"

namespace n64opt::report {

// Each gives the findings back with their remedies.

[[nodiscard]] std::vector<budget::Finding> withRemedies(std::vector<budget::Finding> findings,
                                                        const budget::Summary& asset);
[[nodiscard]] std::vector<budget::Finding> withRemedies(std::vector<budget::Finding> findings,
                                                        const budget::ScenarioBudget& scenario,
                                                        const budget::Game& game);

}  // namespace n64opt::report
