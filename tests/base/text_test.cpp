#include <gmock/gmock.h>

#include "lib/base/base64.h"
#include "lib/base/utf8.h"

namespace n64opt::test {
namespace {

TEST(Base64, GivesTheExamplesOfItsRfc) {
    const auto encoded = [](std::string_view text) { return toBase64(Bytes(text.begin(), text.end())); };
    EXPECT_EQ(encoded(""), "");
    EXPECT_EQ(encoded("f"), "Zg==");
    EXPECT_EQ(encoded("fo"), "Zm8=");
    EXPECT_EQ(encoded("foo"), "Zm9v");
    EXPECT_EQ(encoded("foobar"), "Zm9vYmFy");
    EXPECT_EQ(encoded("\xFB\xFF\xBF"), "+/+/");
}

TEST(Utf8, KeepsWhatIsValidAndReplacesTheRest) {
    EXPECT_EQ(asValidUtf8("caf\u00E9 \U0001F600"), "caf\u00E9 \U0001F600");
    EXPECT_EQ(asValidUtf8("caf\xE9 noir"), "caf\uFFFD noir");
    // An overlong slash, and half of a surrogate pair.
    EXPECT_EQ(asValidUtf8("\xC0\xAF"), "\uFFFD\uFFFD");
    EXPECT_EQ(asValidUtf8("\xED\xA0\x80"), "\uFFFD\uFFFD\uFFFD");
}

}  // namespace
}  // namespace n64opt::test
