#include "formats/check/scenario_tables.h"

#include <fmt/core.h>

namespace n64opt::formats {

using namespace budget;

std::string headlineOf(const ScenarioBudget& scenario) {
    const ScenarioRate& now = scenario.now;
    return fmt::format(
        "{:.1f} frames a second, and {:.1f} in its slow views (simulated). The {} is busiest{}: CPU {:.1f} "
        "ms, RSP {:.1f} ms{}, RDP {:.1f} ms.",
        now.rate, now.slowRate, scenario.limit,
        scenario.waitsForSync ? ", and waiting for buffers costs frames" : "", now.cpu, now.rsp,
        scenario.audioShare > 0 ? fmt::format(" (an estimated {:.0f}% is audio)", 100 * scenario.audioShare)
                                : "",
        now.rdp);
}

std::array<Table, 3> tablesOf(const ScenarioBudget& scenario, const Game& game) {
    const auto tenths = [](double value) { return fmt::format("{:.1f}", value); };
    Table loads{1, {{"Drawing", "Count", "RSP ms", "RDP ms"}}};
    for (const ScenarioLoad& load : scenario.loads)
        loads.rows.push_back({load.name, std::to_string(load.count), tenths(load.rsp), tenths(load.rdp)});

    Table memory{1, {{"Memory", "KB"}}};
    for (const Share& share : scenario.memory)
        memory.rows.push_back({share.name, fmt::format("{:.0f}", share.amount / 1024)});
    const double free = 1024.0 * game.megabytes - scenario.bytes() / 1024;
    memory.rows.push_back({fmt::format("{} {} MB", free < 0 ? "Over" : "Free, of", game.megabytes),
                           fmt::format("{:.0f}", std::abs(free))});

    Table choices{
        2, {{"Choice", "Option", "Frames a second", "In slow views", "Drawing ms", "Delay ms", "More KB"}}};
    for (std::size_t i = 0; i < scenario.choices.size(); ++i) {
        const PricedChoice& choice = scenario.choices[i];
        const ScenarioRate& result = choice.result;
        choices.rows.push_back(
            {i > 0 && scenario.choices[i - 1].topic == choice.topic ? "" : choice.topic,
             choice.option + (choice.current ? " (now)" : ""), tenths(result.rate), tenths(result.slowRate),
             tenths(result.rcp), fmt::format("{:.0f}", result.delay),
             choice.moreBytes == 0 ? ""
                                   : fmt::format("{:+.0f}", static_cast<double>(choice.moreBytes) / 1024)});
    }
    return {loads, memory, choices};
}

}  // namespace n64opt::formats
