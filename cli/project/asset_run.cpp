#include "cli/project/asset_run.h"

#include <algorithm>
#include <mutex>
#include <numeric>

#include <fmt/core.h>

#include "cli/project/asset_cache.h"
#include "formats/print/explanation.h"
#include "formats/read/model.h"
#include "lib/base/error.h"
#include "lib/base/parallel.h"
#include "lib/budget/build_within.h"
#include "lib/budget/summarize.h"

namespace n64opt::project {
namespace {

Outcome orError(const Input& input, const std::function<Outcome()>& work) {
    try {
        return work();
    } catch (const Error& error) {
        return {error.in(input.path.string()).what()};
    } catch (const std::bad_alloc&) {
        return {input.path.string() + ": there is not enough memory to build it"};
    } catch (const std::exception& error) {
        return {input.path.string() + ": " + error.what()};
    }
}

/// One asset, and its products.
class Job {
public:
    Job(const Input& input, std::span<const Product> products, AssetCache& cache)
        : input_(input), cache_(cache) {
        for (const Product& product : products) products_.emplace_back(&product, formats::Files{});
    }

    Outcome make(const pipeline::Progress& progress) {
        if (!input_.problem.empty()) throw Error(input_.problem);
        std::optional<Outcome> outcome = fromCache();
        return outcome ? std::move(*outcome) : afresh(progress);
    }

    /// Hands over what was made, unless the asset has failed. Failing to do so fails it.
    void deliver(std::size_t index, Outcome& outcome) {
        outcome = orError(input_, [&] {
            for (auto& [product, files] : products_) {
                if (outcome.usable() && product->wanted(input_))
                    product->take(index, outcome, std::move(files));
            }
            return outcome;
        });
    }

private:
    std::optional<Outcome> fromCache() {
        const std::optional<AssetCache::Place> place = cache_.find(input_);
        const auto record = place ? cache_.get<formats::BuildRecord>(*place, "record") : std::nullopt;
        if (!record) return std::nullopt;
        for (auto& [product, files] : products_) {
            if (!product->wanted(input_)) continue;
            auto kept = cache_.get<formats::Files>(*place, product->name);
            if (!kept) return std::nullopt;
            files = std::move(*kept);
        }
        return Outcome{"", *record, place->sources, true};
    }

    Outcome afresh(const pipeline::Progress& progress) {
        progress({"reading"});
        const pipeline::Settings& settings = input_.options.settings;
        formats::Reading model = formats::readModel(input_.path, input_.options.gameFolders);
        const AssetCache::Place place = cache_.remember(input_, model.lookups);
        const bool keepSource =
            std::ranges::any_of(products_, [](const auto& one) { return one.first->needsSource; });
        const Mesh source = keepSource ? model.source.mesh : Mesh{};
        const pipeline::Asset asset = budget::buildWithin(input_.options.budget, std::move(model.source),
                                                          settings, std::move(model.diagnostics), progress);
        Outcome outcome{"",
                        {budget::summarize(asset, input_.options.budget),
                         settings.explain ? formats::explanationAsText(asset.explanation) : "",
                         asset.artifact->symbols(input_.options.packaging)},
                        place.sources};
        for (auto& [product, files] : products_) {
            progress({product->name});
            files = product->make(input_, asset, source);
            cache_.put(place, product->name, files);
        }
        cache_.put(place, "record", outcome.record);
        return outcome;
    }

    const Input& input_;
    AssetCache& cache_;
    std::vector<std::pair<const Product*, formats::Files>> products_;
};

/// The largest go first, so that the cores finish together.
std::vector<std::size_t> workOrder(const std::vector<Input>& inputs) {
    std::vector<std::uintmax_t> sizes;
    sizes.reserve(inputs.size());
    for (const Input& input : inputs) {
        std::error_code ignored;
        sizes.push_back(std::filesystem::file_size(input.path, ignored));
    }
    std::vector<std::size_t> order(inputs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return sizes[i]; });
    return order;
}

/// The inputs that could make a symbol of an earlier one's: the prefix of one of the two begins with the
/// other's.
std::vector<bool> mayClash(const std::vector<Input>& inputs) {
    std::map<std::string, std::size_t> byPrefix;
    for (std::size_t i = 0; i < inputs.size(); ++i)
        byPrefix.try_emplace(inputs[i].options.packaging.symbolPrefix(), i);
    std::vector<bool> later(inputs.size());
    for (const auto& [prefix, index] : byPrefix) {
        for (std::size_t end = prefix.find('_'); end + 1 < prefix.size(); end = prefix.find('_', end + 1)) {
            if (const auto other = byPrefix.find(prefix.substr(0, end + 1)); other != byPrefix.end())
                later[std::max(index, other->second)] = true;
        }
    }
    return later;
}

/// Names can clash where the assets' own do not: "tree" has a `tree_lod1_dl`, and so has "tree_lod1".
void claimSymbols(const Input& input, Outcome& outcome, std::map<std::string, const Input*>& owners) {
    for (const std::string& symbol : outcome.record.symbols) {
        const Input* owner = owners.try_emplace(symbol, &input).first->second;
        if (owner != &input && outcome.error.empty())
            outcome.error = fmt::format("{}: makes the symbol {}, as {} does; rename one of them",
                                        input.path.string(), symbol, owner->path.string());
    }
}

}  // namespace

std::vector<Outcome> runAssets(const Project& project, const ProjectRequest& request,
                               std::span<const Product> products, const Listener& listener) {
    const std::vector<Input>& inputs = project.inputs;
    const std::vector<std::size_t> order = workOrder(inputs);
    AssetCache cache(request);
    std::vector<Outcome> outcomes(inputs.size());
    std::vector<bool> finished(inputs.size());
    // These are delivered only once all before them have claimed their symbols.
    const std::vector<bool> waits = mayClash(inputs);
    std::map<std::size_t, Job> waiting;
    std::map<std::string, const Input*> symbols;
    std::size_t done = 0;
    std::size_t reported = 0;
    std::mutex mutex;
    parallelFor(inputs.size(), [&](std::size_t turn) {
        const std::size_t index = order[turn];
        const Input& input = inputs[index];
        Job job(input, products, cache);
        outcomes[index] = orError(input, [&] {
            return job.make([&](const pipeline::Step& step) {
                const std::scoped_lock lock(mutex);
                listener.working(done, inputs.size(), input, step);
            });
        });
        if (!waits[index]) job.deliver(index, outcomes[index]);

        const std::scoped_lock lock(mutex);
        if (waits[index]) waiting.emplace(index, std::move(job));
        finished[index] = true;
        ++done;
        for (; reported < inputs.size() && finished[reported]; ++reported) {
            claimSymbols(inputs[reported], outcomes[reported], symbols);
            if (auto held = waiting.extract(reported)) held.mapped().deliver(reported, outcomes[reported]);
            listener.finished(inputs[reported], outcomes[reported]);
        }
    });
    return outcomes;
}

Product gameFiles(decltype(Product::wanted) wanted, decltype(Product::take) take) {
    return {"files", std::move(wanted),
            [](const Input& input, const pipeline::Asset& asset, const Mesh& /*source*/) {
                return formats::assetFiles(input.options.packaging, asset);
            },
            std::move(take)};
}

}  // namespace n64opt::project
