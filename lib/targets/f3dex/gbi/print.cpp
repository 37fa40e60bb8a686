#include "lib/targets/f3dex/gbi/print.h"

#include <string_view>

#include <fmt/core.h>

#include "lib/targets/f3dex/gbi/codec.h"

namespace n64opt::gbi {
namespace {

/// `name` stands for `value` in the bits of `mask`.
struct Flag {
    U32 mask;
    U32 value;
    std::string_view name;
};

constexpr Flag bit(U32 value, std::string_view name) {
    return {value, value, name};
}
constexpr Flag exactly(U32 value, std::string_view name) {
    return {~0U, value, name};
}

constexpr std::array kGeometry{bit(geometry::kDepth, "G_ZBUFFER"),
                               bit(geometry::kShade, "G_SHADE"),
                               bit(geometry::kCullFront, "G_CULL_FRONT"),
                               bit(geometry::kCullBack, "G_CULL_BACK"),
                               bit(geometry::kPackedNormals, "G_PACKED_NORMALS"),
                               bit(geometry::kFog, "G_FOG"),
                               bit(geometry::kLighting, "G_LIGHTING"),
                               bit(geometry::kTextureGen, "G_TEXTURE_GEN"),
                               bit(geometry::kTextureGenLinear, "G_TEXTURE_GEN_LINEAR"),
                               bit(geometry::kSmooth, "G_SHADING_SMOOTH")};

constexpr std::array kHighModes{Flag{high::kCycleMask, 0, "G_CYC_1CYCLE"},
                                Flag{high::kCycleMask, high::kTwoCycle, "G_CYC_2CYCLE"},
                                Flag{high::kCycleMask, high::kCopy, "G_CYC_COPY"},
                                Flag{high::kCycleMask, high::kFill, "G_CYC_FILL"},
                                bit(high::kOnePrimitive, "G_PM_1PRIMITIVE"),
                                Flag{high::kPerspective, 0, "G_TP_NONE"},
                                bit(high::kPerspective, "G_TP_PERSP"),
                                bit(high::kMipmaps, "G_TL_LOD"),
                                Flag{3U << 14U, 0, "G_TT_NONE"},
                                Flag{3U << 14U, high::kPalette, "G_TT_RGBA16"},
                                bit(3U << 14U, "G_TT_IA16"),
                                Flag{3U << 12U, 0, "G_TF_POINT"},
                                Flag{3U << 12U, high::kBilinear, "G_TF_BILERP"},
                                bit(3U << 12U, "G_TF_AVERAGE"),
                                Flag{7U << 9U, high::kFilterTexels, "G_TC_FILT"},
                                bit(high::kColorDitherOff, "G_CD_DISABLE"),
                                bit(high::kAlphaDitherOff, "G_AD_DISABLE")};

constexpr std::array kLowModes{Flag{3, low::kAlphaCompare, "G_AC_THRESHOLD"},
                               bit(3, "G_AC_DITHER"),
                               bit(low::kPrimitiveDepth, "G_ZS_PRIM"),
                               bit(low::kAntialias, "AA_EN"),
                               bit(low::kDepthCompare, "Z_CMP"),
                               bit(low::kDepthUpdate, "Z_UPD"),
                               bit(low::kImageRead, "IM_RD"),
                               bit(low::kColorOnCoverage, "CLR_ON_CVG"),
                               Flag{low::kCoverageSave, low::kCoverageWrap, "CVG_DST_WRAP"},
                               Flag{low::kCoverageSave, low::kCoverageFull, "CVG_DST_FULL"},
                               bit(low::kCoverageSave, "CVG_DST_SAVE"),
                               Flag{low::kDepthDecal, low::kDepthInterpenetrate, "ZMODE_INTER"},
                               Flag{low::kDepthDecal, low::kDepthTranslucent, "ZMODE_XLU"},
                               bit(low::kDepthDecal, "ZMODE_DEC"),
                               bit(low::kCoverageTimesAlpha, "CVG_X_ALPHA"),
                               bit(low::kCoverageAsAlpha, "ALPHA_CVG_SEL"),
                               bit(low::kForceBlend, "FORCE_BL")};

constexpr std::array kMatrixFlags{Flag{SetMatrix::kProjection, 0, "G_MTX_MODELVIEW"},
                                  bit(SetMatrix::kProjection, "G_MTX_PROJECTION"),
                                  Flag{SetMatrix::kLoad, 0, "G_MTX_MUL"},
                                  bit(SetMatrix::kLoad, "G_MTX_LOAD"),
                                  Flag{SetMatrix::kPush, 0, "G_MTX_NOPUSH"},
                                  bit(SetMatrix::kPush, "G_MTX_PUSH")};
constexpr std::array kWraps{exactly(0, "G_TX_WRAP"), bit(kTileMirror, "G_TX_MIRROR"),
                            bit(kTileClamp, "G_TX_CLAMP")};
constexpr std::array kFormats{exactly(0, "G_IM_FMT_RGBA"), exactly(1, "G_IM_FMT_YUV"),
                              exactly(2, "G_IM_FMT_CI"), exactly(3, "G_IM_FMT_IA"), exactly(4, "G_IM_FMT_I")};
constexpr std::array kSizes{exactly(0, "G_IM_SIZ_4b"), exactly(1, "G_IM_SIZ_8b"), exactly(2, "G_IM_SIZ_16b"),
                            exactly(3, "G_IM_SIZ_32b")};
constexpr std::array kOnOff{exactly(0, "G_OFF"), exactly(1, "G_ON")};
constexpr std::array kVertexFields{exactly(ModifyVertex::Color, "G_MWO_POINT_RGBA"),
                                   exactly(ModifyVertex::TexCoords, "G_MWO_POINT_ST"),
                                   exactly(ModifyVertex::ScreenXy, "G_MWO_POINT_XYSCREEN"),
                                   exactly(ModifyVertex::ScreenZ, "G_MWO_POINT_ZSCREEN")};
constexpr std::array kWordIndices{
    exactly(MoveWord::LightCount, "G_MW_NUMLIGHT"), exactly(MoveWord::ClipRatio, "G_MW_CLIP"),
    exactly(MoveWord::Segment, "G_MW_SEGMENT"),     exactly(MoveWord::Fog, "G_MW_FOG"),
    exactly(MoveWord::LightColor, "G_MW_LIGHTCOL"), exactly(MoveWord::ForceMatrix, "G_MW_FORCEMTX"),
    exactly(MoveWord::PerspNorm, "G_MW_PERSPNORM")};
constexpr std::array kMemoryIndices{exactly(MoveMemory::Viewport, "G_MV_VIEWPORT"),
                                    exactly(MoveMemory::Lights, "G_MV_LIGHT"),
                                    exactly(MoveMemory::ForcedMatrix, "G_MV_MATRIX")};

void appendWith(std::string& text, std::string_view separator, std::string_view item) {
    if (!text.empty()) text += separator;
    text += item;
}

/// The names that make up `value`, among the flags that lie within `within`, then whatever is left.
std::string flagNames(U32 value, std::span<const Flag> flags, U32 within = ~0U) {
    std::string text;
    U32 rest = value;
    for (const Flag& flag : flags) {
        if ((flag.mask & within) != flag.mask || (value & flag.mask) != flag.value) continue;
        appendWith(text, " | ", flag.name);
        rest &= ~flag.mask;
    }
    if (rest != 0) appendWith(text, " | ", fmt::format("0x{:X}", rest));
    return text.empty() ? "0" : text;
}

std::string blenderMacro(U32 modes, unsigned cycle) {
    constexpr std::array kColors{"CLR_IN", "CLR_MEM", "CLR_BL", "CLR_FOG"};
    constexpr std::array kFirst{"A_IN", "A_FOG", "A_SHADE", "0"};
    constexpr std::array kSecond{"1MA", "A_MEM", "1", "0"};
    const Blender b = Blender::of(modes, cycle);
    return fmt::format("GBL_c{}(G_BL_{}, G_BL_{}, G_BL_{}, G_BL_{})", cycle + 1, kColors[b.p], kFirst[b.a],
                       kColors[b.m], kSecond[b.b]);
}

std::string lowModeNames(U32 value) {
    if (value >> 3U == 0) return flagNames(value, kLowModes);
    const std::string others = (value & 7U) == 0 ? "" : flagNames(value & 7U, kLowModes) + " | ";
    for (const RenderMode& mode : render::kNamed) {
        const U32 renderMode = value & ~7U;
        if (renderMode == mode.oneCycle()) return fmt::format("{0}G_RM_{1} | G_RM_{1}2", others, mode.name);
        if (renderMode == mode.after(kBlendPass))
            return fmt::format("{}G_RM_PASS | G_RM_{}2", others, mode.name);
        if (renderMode == mode.after(kBlendFog))
            return fmt::format("{}G_RM_FOG_SHADE_A | G_RM_{}2", others, mode.name);
    }
    return fmt::format("{} | {} | {}", flagNames(value & 0xFFFFU, kLowModes), blenderMacro(value, 0),
                       blenderMacro(value, 1));
}

class Printer : public FamilyDescriber {
public:
    Printer(Family microcodeFamily, const AddressNamer& nameAddress)
        : FamilyDescriber{{}, microcodeFamily}, nameAddress_(nameAddress) {}

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): descriptions are templates.
    void macro(const char* name) { macro_ = name; }
    void literal(std::string_view argument) { appendWith(arguments_, ", ", argument); }
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): descriptions are templates.
    void modeMask(U32 mask) { modeMask_ = mask; }
    void operator()(auto value, Field field) {
        if (field.style != Style::Hidden) literal(argument(static_cast<U32>(value), field.style));
    }
    void operator()(Address address) { literal(nameAddress_(address)); }
    void operator()(const Combiner& combiner) {
        for (const CombinerCycle& cycle : combiner) {
            for (const CombinerInput source : cycle.color) literal(nameOf(source));
            for (const CombinerInput source : cycle.alpha) literal(nameOf(source));
        }
    }
    std::string run(const Command& command) {
        std::visit([&](auto typed) { typed.describe(*this); }, command);
        return macro_ + ("(" + arguments_ + ")");
    }

private:
    [[nodiscard]] std::string argument(U32 value, Style style) const {
        switch (style) {
            case Style::Hex: return fmt::format("0x{:04X}", value);
            case Style::OnOff: return flagNames(value, kOnOff);
            case Style::Format: return flagNames(value, kFormats);
            case Style::Size: return flagNames(value, kSizes);
            case Style::Wrap: return flagNames(value, kWraps);
            case Style::Geometry: return flagNames(value, kGeometry);
            case Style::MatrixFlags: return flagNames(value, kMatrixFlags);
            case Style::VertexField: return flagNames(value, kVertexFields);
            case Style::WordIndex: return flagNames(value, kWordIndices);
            case Style::MemoryIndex: return flagNames(value, kMemoryIndices);
            case Style::Quarters: return fmt::format("{}", value / 4.0);
            case Style::HighModes: return flagNames(value, kHighModes, modeMask_);
            case Style::LowModes: return lowModeNames(value);
            default: return std::to_string(static_cast<std::int32_t>(value));
        }
    }

    const AddressNamer& nameAddress_;
    const char* macro_ = "";
    std::string arguments_;
    U32 modeMask_ = ~0U;
};

}  // namespace

std::vector<std::string> print(std::span<const Command> commands, Family family,
                               const AddressNamer& nameAddress) {
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < commands.size(); ++i) {
        Printer printer(family, nameAddress);
        const auto* target = std::get_if<Half1>(&commands[i]);
        if (target != nullptr && i + 1 < commands.size() &&
            std::holds_alternative<BranchIfNearer>(commands[i + 1])) {
            printer(target->value);
            ++i;
        }
        lines.push_back(printer.run(commands[i]));
    }
    return lines;
}

std::string print(std::uint64_t word, Family family) {
    const AddressNamer inHex = [](Address address) { return fmt::format("0x{:08X}", address.offset); };
    const std::optional<Command> command = decode(word, family);
    const std::string numbers = fmt::format("{{0x{:08X}, 0x{:08X}}}", word >> 32U, static_cast<U32>(word));
    if (!command) return fmt::format("{} /* {} */", numbers, opcodeName(opcodeOf(word)));
    std::string text = Printer(family, inHex).run(*command);
    // Several selectors of the combiner mean zero, so its bits need not come back the same.
    if (encode(*command, family) == word || std::holds_alternative<SetCombiner>(*command)) return text;
    return fmt::format("{} /* {} */", numbers, text);
}

std::string opcodeName(std::uint8_t opcode) {
    constexpr std::array kLow{"NOOP", "VTX",  "MODIFYVTX", "CULLDL",  "BRANCH_Z",
                              "TRI1", "TRI2", "QUAD",      "TRISNAKE"};
    constexpr std::array kHigh{
        "DMA_IO",         "TEXTURE",         "POPMTX",     "GEOMETRYMODE", "MTX",         "MOVEWORD",
        "MOVEMEM",        "LOAD_UCODE",      "DL",         "ENDDL",        "SPNOOP",      "RDPHALF_1",
        "SETOTHERMODE_L", "SETOTHERMODE_H",  "TEXRECT",    "TEXRECTFLIP",  "RDPLOADSYNC", "RDPPIPESYNC",
        "RDPTILESYNC",    "RDPFULLSYNC",     "SETKEYGB",   "SETKEYR",      "SETCONVERT",  "SETSCISSOR",
        "SETPRIMDEPTH",   "RDPSETOTHERMODE", "LOADTLUT",   "RDPHALF_2",    "SETTILESIZE", "LOADBLOCK",
        "LOADTILE",       "SETTILE",         "FILLRECT",   "SETFILLCOLOR", "SETFOGCOLOR", "SETBLENDCOLOR",
        "SETPRIMCOLOR",   "SETENVCOLOR",     "SETCOMBINE", "SETTIMG",      "SETZIMG",     "SETCIMG"};
    constexpr std::size_t kFirstHigh = 256 - kHigh.size();
    if (opcode < kLow.size()) return std::string("G_") + kLow[opcode];
    if (opcode >= kFirstHigh) return std::string("G_") + kHigh[opcode - kFirstHigh];
    return fmt::format("opcode 0x{:02X}", opcode);
}

}  // namespace n64opt::gbi
