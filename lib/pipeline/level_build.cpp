#include "lib/pipeline/level_build.h"

#include <utility>

#include <fmt/core.h>

#include "lib/base/parallel.h"
#include "lib/passes/level/distant_blocks.h"
#include "lib/passes/level/drop_buried_faces.h"
#include "lib/passes/level/map_visibility.h"
#include "lib/passes/level/occluders.h"
#include "lib/passes/level/partition.h"
#include "lib/passes/level/sample_visibility.h"
#include "lib/passes/level/sky_masks.h"
#include "lib/passes/level/split_large_faces.h"
#include "lib/pipeline/level_space.h"

namespace n64opt::pipeline {
namespace {

using namespace passes;
using Partition = std::vector<Block>;

/// What a 4 MB console has left after three screen buffers and 1 MB of game.
constexpr std::size_t kMostBytes = 2'621'440;
/// Short of the 3 ms that the runtime may take, since other views may need more than those tried.
constexpr double kMostCpuMilliseconds = 2.85;
constexpr std::size_t kObservers = 256;
constexpr std::size_t kTrialViews = 64;
constexpr float kSplitMetres = 7;

/// The choices that are made once it is known what each cell sees.
struct Plan {
    std::size_t partition = 0;
    std::size_t mostPainted = 128;
    double cellSlack = 0;  ///< For `joinCells`.
};

class LevelBuilder {
public:
    LevelBuilder(Scene& scene, Level& level, const LevelSpace& space, const Settings& settings)
        : scene_(scene), mesh_(scene.mesh), level_(level), space_(space), settings_(settings) {
        for (std::size_t i = 0; i < kTrialViews; ++i)
            trialViews_.push_back({space.floorAt(kObservers + i), 137.5F * static_cast<float>(i)});
        surveyedViews_ = judge::standardViews(trialViews_);
    }

    void run(Diagnostics& diagnostics, const Progress& progress) {
        if (settings_.preset == Preset::Plain) {
            makeBlocks();
            return use({});
        }
        if (space_.cameras && wants("drop-hidden-faces"))
            dropBuriedFaces(mesh_, *space_.cameras, level_.metre);
        if (wants("find-occluders"))
            std::ranges::move(findOccluders(mesh_, level_.metre), std::back_inserter(level_.occluders));
        level_.bands = {10 * level_.metre};
        level_.clipRatio = settings_.microcode->isF3dex3() ? 2 : 4;

        progress({"blocks", 0.25});
        makeBlocks();
        if (space_.cameras) rehearse();
        survey({}, [&](double done) { progress({"visibility", 0.35 + 0.5 * done}); });
        progress({"measuring", 0.85});
        std::ranges::copy(judge::standardViews(level_.viewpoints), std::back_inserter(surveyedViews_));
        chooseDrawing();
        fitMemory(diagnostics);
    }

private:
    [[nodiscard]] bool wants(std::string_view pass) const { return !settings_.disabledPasses.contains(pass); }

    /// Makes the partitions, and gives each cell the map's own set of the finest.
    void makeBlocks() {
        const MapVisibility own(mesh_, space_.map.clusters, level_.metre);
        const Blocks kind =
            settings_.level.blocks.value_or(settings_.preset == Preset::Plain ? Blocks::Face : Blocks::Auto);
        if (kind == Blocks::Auto) {
            partitions_ = partitionsFor(mesh_, observers(own), level_.metre, paints());
        } else {
            partitions_ = {kind == Blocks::Face ? blocksByFace(mesh_) : blocksByMaterial(mesh_)};
        }
        mapSets_ = own.blocksSeen(partitions_[0]);
        seen_ = {mapSets_, {}};
    }

    [[nodiscard]] bool paints() const { return space_.cameras && wants("paint-in-order"); }

    [[nodiscard]] std::vector<Observer> observers(const MapVisibility& own) const {
        std::optional<Sight> sight;
        if (space_.cameras) sight.emplace(mesh_);
        std::vector<Observer> observers(kObservers);
        parallelFor(kObservers, [&](std::size_t i) {
            const glm::vec3 eye = space_.floorAt(i);
            observers[i] = {eye, own.facesSeenFrom(space_.map.clusters.tree.cellAt(eye))};
            if (sight && space_.cameras && space_.cameras->holds(eye))
                observers[i].sees =
                    sight->glance(space_.cameras->eyesIn(space_.cells.tree.cellAt(eye)), observers[i].sees);
        });
        return observers;
    }

    /// From the cells of these views, or with none, from all.
    void survey(std::span<const Viewpoint> views, const std::function<void(double)>& done) {
        if (!space_.cameras) return;
        std::vector<bool> wanted(space_.cells.boxes.size(), views.empty());
        for (const Viewpoint& view : views) {
            if (const int cell = space_.cells.tree.cellAt(view.eye); cell >= 0) wanted[cell] = true;
        }
        seen_ = Sight(mesh_).survey(*space_.cameras, wanted, partitions_[0], mapSets_, level_.metre, done);
    }

    void use(const Plan& plan) {
        level_.blocks = partitions_[plan.partition];
        level_.visible = {space_.cells.tree, coarsen(seen_.sets, partitions_[0], level_.blocks)};
        if (plan.cellSlack > 0) joinCells(level_.visible, plan.cellSlack);
        const std::vector<Box> boxes = level_.visible.tree.boxesWithin(space_.room);
        if (settings_.preset == Preset::Default && wants("distant-blocks"))
            addDistantFaces(level_.blocks, mesh_);
        addSkyMasks(level_, mesh_, boxes);
        level_.painted.clear();
        if (paints() && plan.mostPainted > 0)
            level_.painted = paintOrders(level_, mesh_, boxes, seen_.glimpses, plan.mostPainted);
    }

    /// Slow frames count extra, and the processor's time a little.
    [[nodiscard]] double price() {
        const codegen::Compiled compiled = codegen::compile(scene_, *settings_.microcode);
        const gbi::Binary binary = gbi::link(compiled.program);
        const judge::LevelSubject subject = levelSubject(scene_, compiled, binary);
        const judge::LevelCost cost = judge::costOf(subject, trialViews_, false);
        // The processor's time needs no simulation, so it is found for many more views.
        double cpu = 0;
        for (const Viewpoint& view : surveyedViews_)
            cpu = std::max(cpu, subject.draw(subject.cameraAt(view)).work.cpuMilliseconds);
        overCpu_ = cpu > kMostCpuMilliseconds;
        return cost.mean + cost.slow / 2 + cost.worstCpu / 8;
    }

    /// From the trial views' cells alone, which is quick, and finds a little less than all would.
    [[nodiscard]] double priceRoughly() {
        survey(trialViews_, [](double) {});
        use(plan_);
        return price();
    }

    /// The first thing to give up when the processor is short of time.
    void shedOccluders(double& least) {
        if (overCpu_ && std::exchange(level_.blockOccluders, 1) > 1) least = price();
    }

    /// Settles what the full survey depends on: the faces, and the finest partition that the processor can
    /// afford.
    void rehearse() {
        double least = priceRoughly();
        shedOccluders(least);
        while (overCpu_ && plan_.partition + 1 < partitions_.size()) {
            ++plan_.partition;
            use(plan_);
            least = price();
        }
        Mesh other = mesh_;
        if (wants("split-large-faces") && splitLargeFaces(other, kSplitMetres * level_.metre)) {
            auto blocks = std::pair(std::move(partitions_), std::move(mapSets_));
            std::swap(mesh_, other);
            makeBlocks();
            if (priceRoughly() >= least) {
                mesh_ = std::move(other);
                std::tie(partitions_, mapSets_) = std::move(blocks);
            }
        }
        mapSets_ = coarsen(mapSets_, partitions_[0], partitions_[plan_.partition]);
        partitions_.erase(partitions_.begin(),
                          partitions_.begin() + static_cast<std::ptrdiff_t>(plan_.partition));
        plan_.partition = 0;
    }

    /// Gives a choice each of its other values, and leaves it with the cheapest.
    template <class T>
    void tryOthers(T& choice, std::initializer_list<T> others, double& least, bool replan) {
        for (T other : others) {
            std::swap(choice, other);
            if (replan) use(plan_);
            const double tried = price();
            if (tried >= least) std::swap(choice, other);
            if (tried >= least && replan) use(plan_);
            least = std::min(least, tried);
        }
    }

    void chooseDrawing() {
        use(plan_);
        double least = price();
        shedOccluders(least);
        // Coarser blocks cost the processor less, and at some point the RCP more.
        while (plan_.partition + 1 < partitions_.size()) {
            const std::size_t last = plan_.partition;
            if (overCpu_) least = HUGE_VAL;
            tryOthers(plan_.partition, {last + 1}, least, true);
            if (plan_.partition == last) break;
        }
        if (paints()) tryOthers(plan_.mostPainted, {0UL}, least, true);
        if (!settings_.microcode->isF3dex3()) tryOthers(level_.clipRatio, {6, 2}, least, false);
        const float metre = level_.metre;
        tryOthers(level_.bands, {std::vector<float>{}, {6 * metre, 16 * metre}}, least, false);
    }

    /// Of all that a level holds, only its cells can shrink with no change to the picture.
    void fitMemory(Diagnostics& diagnostics) {
        for (int round = 0;; ++round) {
            const std::size_t bytes =
                gbi::link(codegen::compile(scene_, *settings_.microcode).program).bytes.size();
            if (bytes <= kMostBytes) return;
            if (round == 6) {
                return diagnostics.warn(
                    fmt::format("takes {:.1f} MB, so a game with it needs the Expansion Pak",
                                static_cast<double>(bytes) / (1U << 20U)));
            }
            plan_.mostPainted = plan_.mostPainted * 2 / 3;
            plan_.cellSlack = 2 * plan_.cellSlack + 0.1;
            use(plan_);
        }
    }

    Scene& scene_;
    Mesh& mesh_;
    Level& level_;
    const LevelSpace& space_;
    const Settings& settings_;
    std::vector<Viewpoint> trialViews_;
    std::vector<Viewpoint> surveyedViews_;
    std::vector<Partition> partitions_;
    std::vector<Bits> mapSets_;
    Sight::Result seen_;
    Plan plan_;
    bool overCpu_ = false;  ///< In the last pricing.
};

}  // namespace

void buildLevel(Scene& scene, Level& level, const Settings& settings, Diagnostics& diagnostics,
                const Progress& progress) {
    if (!settings.antialiasing)
        diagnostics.note(
            "a level has reduced anti-aliasing, which smooths outlines only; --antialiasing changes that");
    progress({"cells", 0.18});
    const LevelSpace space(scene.mesh, std::exchange(scene.map, {}), level.metre,
                           settings.preset == Preset::Default);
    level.floors = space.floors;
    constexpr std::size_t kMadeUpViewpoints = 12;
    if (level.viewpoints.empty()) {
        for (std::size_t i = 0; i < kMadeUpViewpoints; ++i) level.viewpoints.push_back({space.floorAt(i)});
    }
    LevelBuilder(scene, level, space, settings).run(diagnostics, progress);
}

judge::LevelSubject levelSubject(const Scene& scene, const codegen::Compiled& compiled,
                                 const gbi::Binary& binary) {
    return {{binary.bytes, compiled.program.microcode},
            judge::offsetsOf(compiled.level->tables, binary),
            scene.bounds,
            scene.level->nearPlane()};
}

}  // namespace n64opt::pipeline
