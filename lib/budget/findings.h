// Holding assets to their budgets, and to what they cost before.
#pragma once

#include "lib/budget/budget.h"
#include "lib/budget/scenario_budget.h"

namespace n64opt::budget {

/// What a baseline keeps of an asset.
struct Record {
    std::map<Metric, double> metrics;
    double pixels = judge::kQuotedPixels;  ///< That a model's times are for.

    bool operator==(const Record&) const = default;
};
/// By the assets' paths.
using Baseline = std::map<std::string, Record>;

[[nodiscard]] Record recordOf(const Summary& asset);

// The metrics of a scenario.
inline constexpr std::string_view kFrameRateKey = "frame_rate";
inline constexpr std::string_view kMemoryKey = "memory";

struct Finding {
    enum class Kind : std::uint8_t { Budget, Baseline, Illegal, Input };
    Kind kind;
    Severity severity;
    std::string metric;  ///< Its key, if it is about one.
    double value = 0;
    double limit = 0;
    std::string message;
    std::optional<Limit> goal = {};  ///< Of an asset: the limit that would mend it.
    std::string remedy = {};         ///< lib/report/advice fills this in.

    [[nodiscard]] std::string text() const { return remedy.empty() ? message : message + " " + remedy; }
};
inline constexpr EnumNames<Finding::Kind, 4> kFindingKindNames{{"budget", "baseline", "illegal", "input"}};

/// The most severe of them, if there are any.
[[nodiscard]] std::optional<Severity> worstOf(std::span<const Finding> findings);

[[nodiscard]] std::vector<Finding> budgetFindings(const Summary& asset, const Budget& budget);
/// `tolerance` is the share by which a cost may grow.
[[nodiscard]] std::vector<Finding> baselineFindings(const Summary& asset, const Record& before,
                                                    double tolerance);

[[nodiscard]] std::vector<Finding> scenarioFindings(const ScenarioBudget& scenario, const Game& game);

struct AssetReview {
    std::string path;                ///< From the project's folder.
    std::string file;                ///< As the user would name it from where they are.
    std::optional<Summary> summary;  ///< Unless it could not be built.
    Budget budget;
    std::optional<Record> before = {};
    std::vector<Finding> findings = {};
};

struct ScenarioReview {
    std::string name;
    std::string file;                           ///< The settings.
    std::optional<ScenarioBudget> budget = {};  ///< Unless one of its assets is missing.
    std::vector<Finding> findings = {};
};

struct Review {
    std::vector<AssetReview> assets;
    bool hasBaseline = false;
    Baseline removed = {};  ///< In the baseline, and no longer in the project.
    Game game = {};
    std::vector<ScenarioReview> scenarios = {};
};

/// A finding, and what it is about.
struct PlacedFinding {
    std::string subject;
    std::string file;
    const Finding* finding;
};

/// Failures first, and then by how far over they are.
[[nodiscard]] std::vector<PlacedFinding> worstFirst(const Review& review);

}  // namespace n64opt::budget
