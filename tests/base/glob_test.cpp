#include "lib/base/glob.h"

#include <fnmatch.h>
#include <gmock/gmock.h>

namespace n64opt::test {
namespace {

/// Every text that is made of at most so many pieces.
std::vector<std::string> allTexts(const std::vector<std::string>& pieces, int most) {
    std::vector<std::string> texts{""};
    if (most == 0) return texts;
    for (const std::string& rest : allTexts(pieces, most - 1)) {
        for (const std::string& piece : pieces) texts.push_back(piece + rest);
    }
    return texts;
}

TEST(Globs, AgreeWithTheCLibraryOnEveryShortPattern) {
    const std::vector<std::string> names = allTexts({"a", "b", "-", "]", "["}, 3);
    for (const std::string& pattern :
         allTexts({"a", "*", "?", "[a-c]", "[!a]", "[^b]", "[]a]", "[a-]", "]"}, 3)) {
        for (const std::string& name : names) {
            const bool expected = fnmatch(pattern.c_str(), name.c_str(), FNM_NOESCAPE) == 0;
            ASSERT_EQ(nameMatches(pattern, name), expected) << pattern << " against " << name;
        }
    }
}

TEST(Globs, ABracketThatIsNotClosedIsAnOrdinaryCharacter) {
    EXPECT_TRUE(nameMatches("*[old", "crate[old"));
    EXPECT_FALSE(nameMatches("*[old", "crateo"));
}

}  // namespace
}  // namespace n64opt::test
