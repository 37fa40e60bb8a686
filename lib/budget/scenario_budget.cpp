#include "lib/budget/scenario_budget.h"

#include <map>
#include <set>

#include <fmt/core.h>

#include "lib/base/spread.h"
#include "lib/budget/scenario_frames.h"

namespace n64opt::budget {
namespace {

constexpr std::array kFifoBytes{2 << 10, 16 << 10, 64 << 10, 256 << 10};

std::vector<Share> memoryOf(const ScenarioAssets& assets, const Game& game) {
    const double image = 2.0 * game.width * game.height;
    std::vector<Share> memory{
        {"Code and game data", static_cast<double>(game.codeBytes)},
        {"Frame buffers", image * game.buffering.frames},
        {"Z-buffer", image},
        {"Display-list buffers", 1.0 * game.displayListBytes * game.buffering.displayLists},
        {"Fifo", game.output == rdp::Output::Fifo ? game.fifoBytes : 0.0},
        {"Audio", game.audio.voices > 0 ? game.audio.heapBytes : 0.0}};
    std::erase_if(memory, [](const Share& share) { return share.amount == 0; });
    std::set<const targets::Artifact*> seen;
    const auto add = [&](const Placement& placed) {
        if (!seen.insert(placed.asset.get()).second) return;
        const targets::Size size = placed.asset->size();
        memory.push_back({placed.name, static_cast<double>(size.binary + size.clips)});
    };
    if (assets.level) add(*assets.level);
    std::ranges::for_each(assets.models, add);
    return memory;
}

double sumOf(const std::vector<Share>& shares) {
    double sum = 0;
    for (const Share& share : shares) sum += share.amount;
    return sum;
}

class Pricer {
public:
    Pricer(const ScenarioAssets& assets, const Game& game)
        : assets_(assets), game_(game), frames_(assets, game) {}

    ScenarioBudget run() {
        ScenarioRate& now = budget_.now = rateOf(frames_.timesIn(game_), game_);
        const double busiest = std::max({now.cpu, now.rsp, now.rdp});
        budget_.limit = busiest == now.cpu ? "CPU" : busiest == now.rsp ? "RSP" : "RDP";
        Game freest = game_;
        freest.buffering.displayLists = 2;
        freest.buffering.frames = 3;
        budget_.waitsForSync = now.rate < 0.9 * rateOf(frames_.timesIn(freest), freest).rate;
        budget_.audioShare = game_.audio.share();
        budget_.memory = memoryOf(assets_, game_);
        const std::vector<FrameTime> shares = frames_.shares();
        for (std::size_t i = 0; i < shares.size(); ++i) {
            const Placement placed = i > 0
                                         ? assets_.models[i - 1]
                                         : assets_.level.value_or(Placement{"Clearing the screen", nullptr});
            budget_.loads.push_back({placed.name, placed.count, shares[i].rsp, shares[i].rdp});
        }
        priceBuffers();
        priceOutput();
        priceAntialiasing();
        priceAudio();
        return budget_;
    }

private:
    void price(std::string topic, std::string option, bool current, const auto& change,
               const ScenarioFrames* frames = nullptr) {
        Game game = game_;
        change(game);
        budget_.choices.push_back({std::move(topic), std::move(option), current,
                                   rateOf((frames != nullptr ? *frames : frames_).timesIn(game), game),
                                   std::llround(sumOf(memoryOf(assets_, game)) - budget_.bytes())});
    }

    void priceBuffers() {
        for (const int count : {1, 2}) {
            price("Display-list buffers", count == 1 ? "one" : "two", count == game_.buffering.displayLists,
                  [&](Game& game) { game.buffering.displayLists = count; });
        }
        for (const int count : {2, 3})
            price("Frame buffers", count == 2 ? "two" : "three", count == game_.buffering.frames,
                  [&](Game& game) { game.buffering.frames = count; });
    }

    void priceOutput() {
        const bool fifo = game_.output == rdp::Output::Fifo;
        Game other = game_;
        other.output = fifo ? rdp::Output::Xbus : rdp::Output::Fifo;
        const ScenarioFrames otherFrames(assets_, other);
        price(
            "Output", "xbus", !fifo, [](Game& game) { game.output = rdp::Output::Xbus; },
            fifo ? &otherFrames : nullptr);
        std::set<int> sizes(kFifoBytes.begin(), kFifoBytes.end());
        sizes.insert(game_.fifoBytes);
        for (const int bytes : sizes) {
            price(
                "Output", fmt::format("fifo of {:.4g} KB", bytes / 1024.0), fifo && bytes == game_.fifoBytes,
                [&](Game& game) {
                    game.output = rdp::Output::Fifo;
                    game.fifoBytes = bytes;
                },
                fifo ? nullptr : &otherFrames);
        }
    }

    void priceAntialiasing() {
        price("Anti-aliasing", "as built", true, [](Game&) {});
        for (const Antialiasing mode : {Antialiasing::Full, Antialiasing::Reduced, Antialiasing::Off}) {
            const ScenarioFrames frames(assets_, game_, mode);
            price("Anti-aliasing", std::string(kAntialiasingNames[mode]), false, [](Game&) {}, &frames);
        }
    }

    void priceAudio() {
        const Audio& audio = game_.audio;
        const auto offer = [&](std::string option, auto Audio::* member, auto value) {
            if (audio.*member != value)
                price("Audio (estimated)", std::move(option), false,
                      [&](Game& game) { game.audio.*member = value; });
        };
        const auto voices = [](int count) {
            return count == 0 ? "none" : fmt::format("{} voice{}", count, count == 1 ? "" : "s");
        };
        price("Audio (estimated)",
              audio.voices == 0 ? "none" : fmt::format("{} at {} Hz", voices(audio.voices), audio.sampleRate),
              true, [](Game&) {});
        for (const int count : std::set{0, audio.voices / 2, audio.voices == 0 ? 16 : 2 * audio.voices})
            offer(voices(count), &Audio::voices, count);
        if (audio.voices == 0) return;
        for (const int rate : {22050, 32000, 44100})
            offer(fmt::format("{} Hz", rate), &Audio::sampleRate, rate);
        offer(audio.adpcm ? "no ADPCM (samples 3.6 times as large)" : "ADPCM", &Audio::adpcm, !audio.adpcm);
        offer(audio.resampling ? "no resampling" : "resampling", &Audio::resampling, !audio.resampling);
        offer(audio.effects > 0 ? "no effects" : "one effect", &Audio::effects, audio.effects > 0 ? 0 : 1);
    }

    const ScenarioAssets& assets_;
    const Game& game_;
    ScenarioFrames frames_;
    ScenarioBudget budget_;
};

}  // namespace

double ScenarioBudget::bytes() const {
    return sumOf(memory);
}

ScenarioRate rateOf(std::span<const FrameTime> frames, const Game& game) {
    ScenarioRate result;
    std::vector<double> intervals;
    const double weight = 1.0 / static_cast<double>(frames.size());
    for (const FrameTime& frame : frames) {
        const Pace pace = paceOf({game.cpu + frame.runtime, frame.rcp}, game.buffering);
        intervals.push_back(pace.interval);
        result.delay += pace.delay * weight;
        result.cpu += (game.cpu + frame.runtime) * weight;
        result.rsp += frame.rsp * weight;
        result.rdp += frame.rdp * weight;
        result.rcp += frame.rcp * weight;
    }
    const Spread spread = spreadOf(intervals);
    result.rate = 1000 / spread.mean;
    result.slowRate = 1000 / spread.slow;
    return result;
}

ScenarioBudget budgetOf(const ScenarioAssets& assets, const Game& game) {
    return Pricer(assets, game).run();
}

}  // namespace n64opt::budget
