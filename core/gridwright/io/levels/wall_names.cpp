#include <gridwright/io/levels/wall_names.h>

#include <gridwright/io/lines.h>

#include <algorithm>
#include <array>

namespace gridwright::levels {
namespace {

using Words = std::initializer_list<std::string_view>;

/// Whether the UTF-8 character that starts `text` is a letter. Beyond ASCII it is taken for one, unless it lies in one
/// of Unicode's blocks of spaces, punctuation, symbols and emoji.
bool startsWithLetter(std::string_view text) {
    // Letters begin at the first bound, end at the second, and so on. UTF-8 sorts as its characters do.
    constexpr std::array<std::string_view, 19> bounds{
        "A",      "[",      "a",      "{",      "\u00c0", "\u00d7", "\u00d8", "\u0300",     "\u0370",    "\u2000",
        "\u2c00", "\u3000", "\u3005", "\u3008", "\u3021", "\ufe00", "\uff21", "\U0001f000", "\U00020000"};
    if (text.starts_with("\u00aa") || text.starts_with("\u00b5") || text.starts_with("\u00ba")) return true;
    return (std::ranges::upper_bound(bounds, text) - bounds.begin()) % 2 == 1;
}

/// In lower case and the singular. "isSolid_tiles2" gives "is", "solid" and "tile".
std::vector<std::string> wordsOf(std::string_view name) {
    std::string spaced;
    bool letter = false;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool continuesCharacter = (name[i] & 0xc0) == 0x80;
        if (!continuesCharacter) letter = startsWithLetter(name.substr(i));
        if (i > 0 && name[i - 1] >= 'a' && name[i - 1] <= 'z' && name[i] >= 'A' && name[i] <= 'Z') spaced += ' ';
        spaced += letter ? name[i] : ' ';
    }
    std::vector<std::string> words;
    for (const std::string_view word : splitFields(spaced, " "))
        words.push_back(lowerAscii(word));
    for (std::string& word : words)
        if (word.size() > 3 && word.ends_with('s')) word.pop_back();
    return words;
}

auto isOneOf(Words words) {
    return [words](std::string_view word) { return std::ranges::find(words, word) != words.end(); };
}

bool saysOnly(std::string_view name, Words meanings) {
    std::vector<std::string> words = wordsOf(name);
    std::erase_if(words, isOneOf({"is", "has", "can", "ge", "and", "layer", "tile", "object", "map", "mask", "grid",
                                  "int", "data", "area", "main", "static", "world", "level"}));
    return !words.empty() && std::ranges::all_of(words, isOneOf(meanings));
}

} // namespace

bool namesWalls(std::string_view name) {
    return saysOnly(name, {"collision", "collide", "collider", "collidable", "colliding", "solid", "wall", "obstacle",
                           "blocked", "blocking", "blocker", "impassable", "unwalkable"});
}

bool namesFloor(std::string_view name) {
    return saysOnly(name, {"walkable", "passable"});
}

bool namesPassage(std::string_view name) {
    return std::ranges::any_of(
        wordsOf(name), isOneOf({"ladder", "oneway", "way", "through", "floor", "walkable", "passable", "empty"}));
}

} // namespace gridwright::levels
