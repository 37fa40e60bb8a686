#include "formats/report/asset_page.h"

#include "formats/json.h"
#include "formats/report/data_url.h"
#include "lib/image/edit.h"
#include "lib/passes/extract/artist_lods.h"
#include "lib/report/advice/model_advice.h"
#include "lib/report/level_survey.h"
#include "lib/report/texture_stories.h"

namespace n64opt::formats {
namespace {

using namespace report;

// With these, no asset's pictures come near a megabyte.
constexpr std::size_t kMostTextureBytes = 350'000;
constexpr std::size_t kMostTexturesOfImage = 8;
constexpr std::size_t kMostLodBytes = 350'000;
constexpr int kSourceImageSide = 128;

/// A wall is judged from this far, through a level's standard view.
constexpr double kWallMetres = 4;

Json arrayOf(const auto& items, const auto& convert, std::size_t mostBytes = SIZE_MAX) {
    Json array = Json::array();
    std::size_t bytes = 0;
    for (const auto& item : items) {
        Json json = convert(item);
        bytes += toLine(json).size();
        if (bytes > mostBytes) break;
        array.push_back(std::move(json));
    }
    return array;
}

Json piecesOf(const std::vector<PieceCost>& pieces) {
    return arrayOf(pieces, [](const PieceCost& one) {
        return Json{{"name", one.name},
                    {"triangles", one.triangles},
                    {"rsp", rounded(one.rsp)},
                    {"rdp", rounded(one.rdp)}};
    });
}

Json adviceOf(const std::vector<Advice>& advice) {
    return arrayOf(advice, [](const Advice& one) {
        return Json{{"text", one.text},
                    {"ms", rounded(one.milliseconds)},
                    {"bytes", one.bytes},
                    {"share", rounded(one.share)},
                    {"ofTime", one.ofTime}};
    });
}

Json useOf(const TextureUse& use, double unitsPerPixel) {
    const Texture& texture = *use.texture;
    Image texels = texture.mips.front();
    for (Rgba& texel : texels.pixels) texel[3] = use.seeThrough ? texel[3] : 255;
    // A palette's entries are stored four times over in texture memory.
    return {{"picture", asPngUrl(texels)},
            {"width", texture.width()},
            {"height", texture.height()},
            {"format", kTextureFormatNames[texture.format]},
            {"bytes", texture.bytesWithPalette()},
            {"tmem", texture.bytes() + 8 * texture.palette.size()},
            {"texelsPerPixel", rounded(use.texelsPerUnit * unitsPerPixel)}};
}

void addTextures(Json& detail, const Mesh& source, const Mesh& built, double unitsPerPixel) {
    const std::vector<TextureStory> stories = storiesOf(source, built);
    const auto convert = [&](const TextureStory& story) {
        const Image& image = story.before->image;
        const double shrink = std::min(1.0, double{kSourceImageSide} / std::max(image.width, image.height));
        const glm::ivec2 size = glm::max(glm::dvec2(image.width, image.height) * shrink, 1.0);
        const Image small = resized(image, size.x, size.y, {Wrap::Clamp, Wrap::Clamp});
        const bool photograph = shrink < 1 && std::ranges::none_of(story.after, &TextureUse::seeThrough);
        return Json{{"name", story.before->name},
                    {"width", image.width},
                    {"height", image.height},
                    {"picture", photograph ? asJpegUrl(small) : asPngUrl(small)},
                    {"after",
                     arrayOf(std::span(story.after).first(std::min(story.after.size(), kMostTexturesOfImage)),
                             [&](const TextureUse& use) { return useOf(use, unitsPerPixel); })}};
    };
    detail["textures"] = arrayOf(stories, convert, kMostTextureBytes);
    detail["texturesLeftOut"] = stories.size() - detail["textures"].size();
}

Json motionOf(const Model& model) {
    if (!model.motion) return {};
    return {{"bones",
             arrayOf(model.motion->rig.bones,
                     [](const Bone& bone) { return Json{{"name", bone.name}, {"parent", bone.parent}}; })},
            {"clips", arrayOf(model.motion->clips,
                              [](const PackedClip& clip) {
                                  return Json{{"name", clip.name},
                                              {"seconds", rounded(clip.seconds)},
                                              {"bytes", clip.bytes.size()}};
                              })},
            {"skinError", rounded(model.motion->mostSkinError)}};
}

Files modelPage(const pipeline::Asset& asset, const Mesh& source, const pipeline::Settings& settings,
                double pixels) {
    const ModelPortrait portrait = portraitOf(asset, source, settings);
    const auto lod = [](const LodPortrait& one) {
        return Json{{"impostor", one.impostor},
                    {"triangles", one.triangles},
                    {"metres", one.fromMetres},
                    {"pixels", one.pixels},
                    {"picture", asJpegUrl(one.enlarged)},
                    {"wireframe", asPngUrl(one.wireframe)},
                    {"actual", one.actual.pixels.empty() ? Json() : Json(asPngUrl(one.actual))}};
    };
    const auto point = [](const CostAtDistance& one) {
        return Json{{"metres", one.metres},
                    {"pixels", rounded(one.pixels)},
                    {"rsp", rounded(one.rsp)},
                    {"rdp", rounded(one.rdp)},
                    {"full", rounded(one.fullMesh)}};
    };
    Json detail{{"steps", portrait.source.size()},
                {"source", asJpegUrl(sideBySide(portrait.source))},
                {"console", asJpegUrl(sideBySide(portrait.console))},
                {"sourceTriangles", portrait.sourceTriangles},
                {"metresAcross", portrait.metresAcross},
                {"lods", arrayOf(portrait.lods, lod, kMostLodBytes)},
                {"curve", arrayOf(portrait.curve, point)},
                {"materials", piecesOf(portrait.materials)},
                {"parts", piecesOf(portrait.parts)},
                {"overdraw", asPngUrl(portrait.overdraw)},
                {"motion", motionOf(*asset.model())},
                {"advice", adviceOf(adviceForModel(asset, settings, pixels))}};
    addTextures(detail, source, asset.scene().mesh, asset.scene().bounds.diagonal() / pixels);
    return {{"thumbnail", asJpegUrl(portrait.thumbnail)}, {"detail", toLine(detail)}};
}

Json spotOf(const Spot& spot) {
    return {{"x", std::lround(spot.onPlan.x)},
            {"y", std::lround(spot.onPlan.y)},
            {"angle", spot.angle},
            {"ms", rounded(spot.milliseconds)}};
}

Files levelPage(const pipeline::Asset& asset, const Mesh& source) {
    const LevelSurvey survey = surveyOf(asset);
    const auto view = [](const SlowView& one) {
        return Json{{"spot", spotOf(one.spot)},          {"place", one.place},
                    {"picture", asJpegUrl(one.picture)}, {"overdraw", asPngUrl(one.overdraw)},
                    {"rsp", rounded(one.rsp)},           {"rdp", rounded(one.rdp)},
                    {"triangles", one.triangles},        {"layers", rounded(one.layers)},
                    {"textureLoads", one.textureLoads},  {"materials", piecesOf(one.materials)}};
    };
    Json detail{{"plan", asJpegUrl(survey.plan)},         {"width", survey.plan.width},
                {"height", survey.plan.height},           {"spacing", survey.spacing},
                {"spots", arrayOf(survey.spots, spotOf)}, {"slowViews", arrayOf(survey.slowViews, view)},
                {"advice", adviceOf(survey.advice)}};
    addTextures(detail, source, asset.scene().mesh, kWallMetres * asset.level()->metre / kLevelFocalLength);
    return {{"thumbnail", asJpegUrl(survey.thumbnail)}, {"detail", toLine(detail)}};
}

}  // namespace

Files assetPage(const pipeline::Asset& asset, const Mesh& source, const pipeline::Settings& settings,
                double pixels) {
    if (asset.level() != nullptr) return levelPage(asset, source);
    Mesh finest = source;
    static_cast<void>(passes::takeArtistLods(finest));
    return modelPage(asset, finest, settings, pixels);
}

}  // namespace n64opt::formats
