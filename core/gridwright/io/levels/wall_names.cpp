#include <gridwright/io/levels/wall_names.h>

#include <gridwright/base/text.h>
#include <gridwright/io/lines.h>

#include <algorithm>
#include <array>
#include <functional>

namespace gridwright::levels {
namespace {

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

/// `list` has a space before and after each word.
bool isListed(std::string_view word, std::string_view list) {
    return list.find(concat(' ', word, ' ')) != std::string_view::npos;
}

constexpr std::string_view neutralWords =
    " is has can ge and layer tile object map mask grid int data area main static world level ";
// After the English words come Spanish, Portuguese, French and German ones, and common misspellings.
constexpr std::string_view collisionWords =
    " collision collide collider collidable colliding blocked blocking blocker impassable unwalkable "
    "colision colisión colisione colisao colisão colisoe colisõe kollision kollisionen colide colider colission ";
constexpr std::string_view solidWords =
    " solid wall obstacle muro pared parede obstaculo obstáculo mur mauer mauern wände hindernisse ";
constexpr std::string_view narrowingWords = " no not non without oneway way through ";

// These are as `wordsOf` leaves them, which takes the last letter from "boss" and "cactus" too.
constexpr std::string_view figureWords =
    " rect rectangle box polygon poly polyline line ellipse circle shape body hitbox left right top bottom up down "
    "north south east west upper lower middle center centre inner outer big small large new old a b c d l r ";
constexpr std::string_view obstacleWords =
    " tree trunk stump log bush hedge rock stone boulder cliff mountain fence railing barrier border bound boundary "
    "boundarie edge house building hut tower castle pillar column statue fountain well post pole lamp sign crate "
    "barrel table desk chair bed shelf shelve bookshelf counter sofa couch cabinet bench furniture car block brick "
    "pipe cactu plant pot grave tombstone ";
constexpr std::string_view surfaceWords = " ground floor ceiling roof "; ///< Solid only when seen from the side.
constexpr std::string_view sceneryWords =
    " background bg foreground fg back front top above over overlay overhead behind shadow decor deco decoration "
    "detail parallax ";
constexpr std::string_view openThingWords =
    " spawn spawner spawnpoint respawn player hero start exit entrance entry goal finish end trigger sensor zone "
    "region checkpoint portal warp teleport teleporter transition door doorway gate npc enemy enemie monster mob "
    "guard bos item pickup coin key camera light sound music event dialog dialogue waypoint path route patrol "
    "ladder stair ";
constexpr std::string_view movementWords =
    " water lava river lake sea ocean swamp mud ice hole pit abys chasm cliff ledge spike hazard ladder stair bridge "
    "platform oneway slope ramp conveyor cost speed slow friction weight walkable passable navmesh navigation nav "
    "fence barrier block boundary boundarie bound noentry nowalk ";

bool isWallWord(std::string_view word) {
    return isListed(word, collisionWords) || isListed(word, solidWords);
}

std::vector<std::string> meaningfulWordsOf(std::string_view name) {
    std::vector<std::string> words = wordsOf(name);
    std::erase_if(words, [](const std::string& word) { return isListed(word, neutralWords); });
    return words;
}

auto isOneOf(std::string_view list) {
    return [list](std::string_view word) { return isListed(word, list); };
}

bool saysOnly(std::string_view name, const std::function<bool(std::string_view)>& means) {
    const std::vector<std::string> words = meaningfulWordsOf(name);
    return !words.empty() && std::ranges::all_of(words, means);
}

bool mentionsWalls(std::string_view name) {
    return std::ranges::any_of(wordsOf(name), isWallWord);
}

} // namespace

bool namesWalls(std::string_view name) {
    if (saysOnly(name, isWallWord)) return true;
    return mentionsCollisions(name) &&
           saysOnly(name, [](std::string_view word) { return isWallWord(word) || isListed(word, obstacleWords); });
}

bool namesFloor(std::string_view name) {
    return saysOnly(name, isOneOf(" walkable passable "));
}

bool namesPassage(std::string_view name) {
    return std::ranges::any_of(wordsOf(name), isOneOf(" ladder oneway way through floor walkable passable empty "));
}

bool namesSensor(std::string_view name) {
    return saysOnly(name, isOneOf(" sensor trigger "));
}

bool limitsEntry(std::string_view name, std::string_view value) {
    std::vector<std::string> words = meaningfulWordsOf(name);
    const bool negated = std::erase_if(words, isOneOf(" no not non ")) > 0;
    std::erase_if(words, isOneOf(" from dir direction side "));
    if (words.size() != 1 || !isListed(words[0], " enter enterable walk pas passage traversable ")) return false;
    if (const auto flag = flagNamedBy(value)) return *flag == negated;
    return std::ranges::all_of(wordsOf(value), isOneOf(" none left right up down top bottom north south east west "));
}

std::optional<Direction> sideNamedBy(std::string_view name) {
    std::vector<std::string> words = meaningfulWordsOf(name);
    if (std::erase_if(words, isWallWord) == 0 || words.size() != 1) return std::nullopt;
    for (const auto& [side, list] : {std::pair{North, " up top north "},
                                     {West, " left west "},
                                     {East, " right east "},
                                     {South, " down bottom south "}})
        if (isListed(words[0], list)) return side;
    return std::nullopt;
}

Solidity solidityNamedBy(std::string_view name) {
    std::vector<std::string> words = meaningfulWordsOf(name);
    std::erase_if(words, isOneOf(figureWords));
    if (words.empty()) return Solidity::Unnamed;
    const bool solid = mentionsWalls(name) || std::ranges::any_of(words, isOneOf(obstacleWords)) ||
                       std::ranges::any_of(words, isOneOf(surfaceWords));
    const bool open = std::ranges::any_of(words, isOneOf(openThingWords));
    const bool narrowed = std::ranges::any_of(words, isOneOf(narrowingWords));
    return solid == open || narrowed ? Solidity::Unclear : solid ? Solidity::Solid : Solidity::Open;
}

bool namesObstacles(std::string_view name) {
    const std::vector<std::string> words = wordsOf(name);
    const auto has = [&](std::string_view list) { return std::ranges::any_of(words, isOneOf(list)); };
    return (has(obstacleWords) || mentionsWalls(name)) && !namesScenery(name) && !has(narrowingWords);
}

bool namesScenery(std::string_view name) {
    const std::vector<std::string> words = wordsOf(name);
    return std::ranges::any_of(words, isOneOf(sceneryWords)) || std::ranges::any_of(words, isOneOf(surfaceWords));
}

bool namesKind(std::string_view name) {
    return std::ranges::any_of(wordsOf(name), isOneOf(" type kind clas category group tag name tile terrain surface "
                                                      "material ground floor area zone effect behavior behaviour "));
}

bool namesCollisions(std::string_view name) {
    return namesWalls(name) && mentionsCollisions(name);
}

bool mentionsCollisions(std::string_view name) {
    const std::vector<std::string> words = wordsOf(name);
    return std::ranges::any_of(words, isOneOf(collisionWords)) && std::ranges::none_of(words, isOneOf(narrowingWords));
}

std::optional<bool> flagNamedBy(std::string_view text) {
    constexpr std::array<std::string_view, 6> words{"false", "true", "0", "1", "no", "yes"};
    const auto index = parseEnum<int>(words, text);
    return index ? std::optional(*index % 2 == 1) : std::nullopt;
}

bool bearsOnMovement(std::string_view name) {
    const std::vector<std::string> words = wordsOf(name);
    const std::array<std::string_view, 2> oneWay{"one", "way"};
    return mentionsWalls(name) || std::ranges::any_of(words, isOneOf(movementWords)) ||
           !std::ranges::search(words, oneWay).empty();
}

} // namespace gridwright::levels
