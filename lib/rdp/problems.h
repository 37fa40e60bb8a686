// The rules that a display list can break, and the log of those that one did.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "lib/base/names.h"

namespace n64opt::rdp {

enum class Rule : std::uint8_t {
    MissingSync,
    VertexRange,
    VertexNotLoaded,
    Misaligned,
    AddressRange,
    TmemOverflow,
    TexelNotLoaded,
    LoadBlockWidth,
    TileSetup,
    CombinerHazard,
    Hang,
    ListStackOverflow,
    MatrixStackOverflow,
    NeverEnds,
    BadCommand,
    NotSimulated,
};

inline constexpr EnumNames<Rule, 16> kRuleNames{
    {"missing-sync", "vertex-range", "vertex-not-loaded", "misaligned", "address-range", "tmem-overflow",
     "texel-not-loaded", "load-block-width", "tile-setup", "combiner-hazard", "hang", "list-stack-overflow",
     "matrix-stack-overflow", "never-ends", "bad-command", "not-simulated"}};

struct Problem {
    Rule rule;
    std::uint32_t address;  ///< Of the command, segmented as the list that reached it was.
    std::string command;
    std::string message;
};

/// Collects problems, blaming each on the command that is running.
class ProblemLog {
public:
    static constexpr std::size_t kMostProblems = 100;

    /// Gives a command as its target spells it.
    using Printer = std::function<std::string(std::uint64_t word)>;

    explicit ProblemLog(Printer print) : print_(std::move(print)) {}

    void running(std::uint32_t address, std::uint64_t word) {
        address_ = address;
        word_ = word;
    }
    [[nodiscard]] std::uint32_t address() const { return address_; }

    /// Keeps one report for each rule and command.
    void report(Rule rule, std::string_view message);

    [[nodiscard]] std::vector<Problem> take() { return std::move(problems_); }

private:
    Printer print_;
    std::uint32_t address_ = 0;
    std::uint64_t word_ = 0;
    std::vector<Problem> problems_;
};

/// The problem in one line.
[[nodiscard]] std::string describe(const Problem& problem);

}  // namespace n64opt::rdp
