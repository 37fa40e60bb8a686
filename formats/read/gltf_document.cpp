#include "formats/read/gltf_document.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include "formats/read/model.h"

namespace n64opt::formats {
namespace {

using tinygltf::Value;

constexpr std::array kMeshoptExtensions{"EXT_meshopt_compression", "KHR_meshopt_compression"};
constexpr std::size_t kGlbJsonAt = 20;

template <class T>
T loadLittle(const std::uint8_t* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class T>
double component(const std::uint8_t* from, bool normalized) {
    const double value = loadLittle<T>(from);
    return normalized ? std::max(value / std::numeric_limits<T>::max(), -1.0) : value;
}

double componentOf(int type, const std::uint8_t* from, bool normalized) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return component<std::int8_t>(from, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return component<std::uint8_t>(from, normalized);
        case TINYGLTF_COMPONENT_TYPE_SHORT: return component<std::int16_t>(from, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return component<std::uint16_t>(from, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return component<std::uint32_t>(from, normalized);
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return component<float>(from, false);
        default:
            throw Error(
                fmt::format("has an accessor of component type {}, which glTF does not define", type));
    }
}

ByteView slice(ByteView bytes, std::size_t offset, std::size_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset)
        throw Error("refers to data beyond the end of a buffer; is the file cut short?");
    return bytes.subspan(offset, size);
}

/// TinyGLTF recurses into nested values, so their depth is checked first.
nlohmann::json parseJson(ByteView text) {
    nlohmann::json json;
    try {
        json = nlohmann::json::parse(text);
    } catch (const nlohmann::json::exception& error) {
        throw Error(fmt::format("is not valid glTF: {}", error.what()));
    }
    std::vector<std::pair<const nlohmann::json*, int>> pending{{&json, 0}};
    while (!pending.empty()) {
        const auto [value, depth] = pending.back();
        pending.pop_back();
        if (depth > kDeepestNesting)
            throw Error(fmt::format("its JSON nests more than {} deep", kDeepestNesting));
        if (!value->is_structured()) continue;
        for (const nlohmann::json& member : *value) pending.emplace_back(&member, depth + 1);
    }
    return json;
}

/// Rewords what is valid glTF and TinyGLTF rejects, and returns whether there was any. A skin need not have
/// bind matrices; and a compressed file declares buffers that are not there, for readers that cannot
/// decompress.
bool rewordForTinyGltf(nlohmann::json& json) {
    bool changed = false;
    for (nlohmann::json& skin : json["skins"])
        changed = (skin.is_object() && skin.emplace("inverseBindMatrices", -1).second) || changed;
    for (nlohmann::json& buffer : json["buffers"]) {
        for (const char* extension : kMeshoptExtensions) {
            if (!buffer.contains(nlohmann::json::json_pointer("/extensions") / extension / "fallback"))
                continue;
            buffer = {{"byteLength", 1}, {"uri", "data:application/octet-stream;base64,AA=="}};
            changed = true;
        }
    }
    return changed;
}

Bytes withJson(ByteView glb, std::size_t oldLength, std::string json) {
    json.resize(roundUp(json.size(), 4), ' ');
    Bytes file(glb.begin(), glb.begin() + kGlbJsonAt);
    file.insert(file.end(), json.begin(), json.end());
    file.insert(file.end(), glb.begin() + static_cast<std::ptrdiff_t>(kGlbJsonAt + oldLength), glb.end());
    for (const auto& [at, size] : {std::pair(8, file.size()), std::pair(12, json.size())}) {
        const auto length = static_cast<std::uint32_t>(size);
        std::memcpy(&file[at], &length, sizeof length);
    }
    return file;
}

/// Newer versions of TinyGLTF also ask for a file's size, to hold it to a limit. The finder has its own.
void skipSizeCheck(auto& callbacks) {
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
            *size = 0;
            return true;
        };
    }
}

void useFinder(tinygltf::TinyGLTF& loader, FileFinder& finder) {
    // Newer versions ignore the whole set of callbacks unless each is there.
    tinygltf::FsCallbacks callbacks{};
    callbacks.user_data = &finder;
    callbacks.FileExists = [](const std::string& path, void*) { return !path.empty(); };
    callbacks.ExpandFilePath = [](const std::string& name, void* user) {
        return static_cast<FileFinder*>(user)->find(name).value_or("").string();
    };
    callbacks.ReadWholeFile = [](Bytes* out, std::string*, const std::string& path, void* user) {
        *out = static_cast<FileFinder*>(user)->read(path);
        return true;
    };
    callbacks.WriteWholeFile = [](std::string*, const std::string&, const Bytes&, void*) { return false; };
    skipSizeCheck(callbacks);
    loader.SetFsCallbacks(callbacks);

    // TinyGLTF passes an image in a buffer without checking its range, so `viewBytes` fetches those later.
    loader.SetImageLoader(
        [](tinygltf::Image* image, int, std::string*, std::string*, int, int, const unsigned char* bytes,
           int size, void*) {
            if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
            return true;
        },
        nullptr);
}

}  // namespace

const Value& extensionIn(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const Value kNull;
    const auto found = extensions.find(name);
    return found == extensions.end() ? kNull : found->second;
}

const Value& memberOf(const Value& object, const std::string& name) {
    return object.IsObject() ? object.Get(name) : extensionIn({}, name);
}

double numberOr(const Value& value, double fallback) {
    return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

glm::dvec4 vectorOr(const Value& array, glm::dvec4 fallback) {
    for (int i = 0; i < std::min(static_cast<int>(array.ArrayLen()), 4); ++i)
        fallback[i] = numberOr(array.Get(i), fallback[i]);
    return fallback;
}

glm::dvec4 vectorOr(const std::vector<double>& numbers, glm::dvec4 fallback) {
    return numbers.empty() ? fallback : Elements{numbers.size(), numbers}.at(0, fallback);
}

std::optional<GltfDocument> GltfDocument::parse(ByteView file, FileFinder& finder) {
    const bool binary = asText(file).starts_with("glTF");
    if (binary && loadLittle<std::uint32_t>(slice(file, 4, 4).data()) == 1) return std::nullopt;
    const ByteView text =
        binary ? slice(file, kGlbJsonAt, loadLittle<std::uint32_t>(slice(file, 12, 4).data())) : file;
    nlohmann::json json = parseJson(text);
    const nlohmann::json::json_pointer versionAt("/asset/version");
    if (!json.is_object() || !json.contains(versionAt))
        throw Error("is not valid glTF: it has no asset.version");
    const nlohmann::json& required = json["extensionsRequired"];
    if (json[versionAt].dump().find('2') > 1 ||
        std::count(required.begin(), required.end(), "KHR_draco_mesh_compression") != 0)
        return std::nullopt;

    Bytes patched;
    if (rewordForTinyGltf(json)) {
        const std::string changed = json.dump();
        patched = binary ? withJson(file, text.size(), changed) : Bytes(changed.begin(), changed.end());
        file = patched;
    }
    tinygltf::TinyGLTF loader;
    useFinder(loader, finder);
    GltfDocument document;
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(file.size());
    const auto* characters = reinterpret_cast<const char*>(file.data());
    const bool loaded =
        binary ? loader.LoadBinaryFromMemory(&document.model, &error, &warning, file.data(), size)
               : loader.LoadASCIIFromString(&document.model, &error, &warning, characters, size, "");
    // It also reports things that it went on to skip, such as a primitive with no attributes.
    if (!loaded || !error.empty()) throw Error("is not valid glTF: " + error.substr(0, error.find('\n')));
    document.decompressViews();
    return document;
}

void GltfDocument::decompressViews() {
    std::size_t total = 0;
    for (tinygltf::BufferView& view : model.bufferViews) {
        for (const char* name : kMeshoptExtensions) {
            const Value& extension = extensionIn(view.extensions, name);
            if (!extension.IsObject()) continue;
            const auto number = [&](const char* key) {
                return static_cast<std::size_t>(std::clamp(numberOr(extension.Get(key), 0), 0.0, 2e9));
            };
            const auto text = [&](const char* key) { return extension.Get(key).Get<std::string>(); };
            const ByteView packed =
                slice(itemOf(model.buffers, static_cast<int>(number("buffer")), "buffer").data,
                      number("byteOffset"), number("byteLength"));
            const std::size_t count = number("count");
            const std::size_t stride = number("byteStride");
            total += count * stride;
            if (total > kLargestFileBytes)
                throw Error(fmt::format("would decompress to over {} MB, which is the limit",
                                        kLargestFileBytes >> 20U));

            // meshoptimizer asserts these rather than checking them.
            Bytes data(count * stride);
            const bool indices = stride == 2 || stride == 4;
            int status = -1;
            if (text("mode") == "ATTRIBUTES" && stride % 4 == 0 && stride > 0 && stride <= 256)
                status = meshopt_decodeVertexBuffer(data.data(), count, stride, packed.data(), packed.size());
            if (text("mode") == "TRIANGLES" && indices && count % 3 == 0)
                status = meshopt_decodeIndexBuffer(data.data(), count, stride, packed.data(), packed.size());
            if (text("mode") == "INDICES" && indices)
                status =
                    meshopt_decodeIndexSequence(data.data(), count, stride, packed.data(), packed.size());
            const std::string filter = text("filter");
            if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
                meshopt_decodeFilterOct(data.data(), count, stride);
            } else if (filter == "QUATERNION" && stride == 8) {
                meshopt_decodeFilterQuat(data.data(), count, stride);
            } else if (filter == "EXPONENTIAL" && stride % 4 == 0 && stride > 0) {
                meshopt_decodeFilterExp(data.data(), count, stride);
            } else if (!filter.empty() && filter != "NONE") {
                throw Error(fmt::format("is compressed with the filter {}, which cannot be read", filter));
            }
            if (status != 0)
                throw Error("has compressed data that is damaged, or newer than this build's meshoptimizer");

            view.buffer = static_cast<int>(model.buffers.size());
            view.byteOffset = 0;
            view.byteLength = data.size();
            model.buffers.emplace_back().data = std::move(data);
        }
    }
}

ByteView GltfDocument::viewBytes(int view) const {
    const tinygltf::BufferView& found = itemOf(model.bufferViews, view, "buffer view");
    return slice(itemOf(model.buffers, found.buffer, "buffer").data, found.byteOffset, found.byteLength);
}

void GltfDocument::readElements(int view, std::size_t offset, int componentType, bool normalized,
                                Elements& into) const {
    const ByteView whole = viewBytes(view);
    const auto each = static_cast<std::size_t>(std::max(tinygltf::GetComponentSizeInBytes(componentType), 1));
    const std::size_t stride =
        model.bufferViews[view].byteStride != 0 ? model.bufferViews[view].byteStride : each * into.width;
    if (into.numbers.empty()) return;
    const ByteView bytes = slice(whole, offset, (into.size() - 1) * stride + each * into.width);
    for (std::size_t i = 0; i < into.numbers.size(); ++i)
        into.numbers[i] =
            componentOf(componentType, &bytes[i / into.width * stride + i % into.width * each], normalized);
}

Elements GltfDocument::elements(int accessor) const {
    const tinygltf::Accessor& found = itemOf(model.accessors, accessor, "accessor");
    const auto width = static_cast<std::size_t>(std::max(tinygltf::GetNumComponentsInType(found.type), 1));
    if (found.count > 3 * kMostTriangles)
        throw Error(
            fmt::format("has an accessor of {} elements; the limit is {}", found.count, 3 * kMostTriangles));
    Elements elements{width, std::vector<double>(found.count * width)};
    if (found.bufferView >= 0)
        readElements(found.bufferView, found.byteOffset, found.componentType, found.normalized, elements);
    if (!found.sparse.isSparse) return elements;

    const auto count = static_cast<std::size_t>(found.sparse.count);
    if (count > found.count) throw Error("has a sparse accessor with more values than elements");
    Elements places{1, std::vector<double>(count)};
    Elements values{width, std::vector<double>(count * width)};
    readElements(found.sparse.indices.bufferView, found.sparse.indices.byteOffset,
                 found.sparse.indices.componentType, false, places);
    readElements(found.sparse.values.bufferView, found.sparse.values.byteOffset, found.componentType,
                 found.normalized, values);
    for (std::size_t i = 0; i < count; ++i) {
        if (!(places.numbers[i] >= 0 && places.numbers[i] < static_cast<double>(found.count)))
            throw Error("has a sparse accessor with an index out of range");
        std::copy_n(&values.numbers[i * width], width,
                    &elements.numbers[static_cast<std::size_t>(places.numbers[i]) * width]);
    }
    return elements;
}

}  // namespace n64opt::formats
