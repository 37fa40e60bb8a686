// A scenario's budget, laid out once for text, Markdown and the report.
#pragma once

#include "lib/budget/findings.h"

namespace n64opt::formats {

/// The first row is the heading, and the first `labels` columns are words.
struct Table {
    std::size_t labels;
    std::vector<std::vector<std::string>> rows;
};

/// Its frame rate, and what limits it.
[[nodiscard]] std::string headlineOf(const budget::ScenarioBudget& scenario);

/// What its assets take, its memory, and the programmer's choices.
[[nodiscard]] std::array<Table, 3> tablesOf(const budget::ScenarioBudget& scenario, const budget::Game& game);

}  // namespace n64opt::formats
