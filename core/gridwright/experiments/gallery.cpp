#include <gridwright/experiments/gallery.h>

#include <gridwright/experiments/experiment.h>

#include <algorithm>
#include <span>

namespace gridwright {
namespace {

using Words = std::vector<std::string>;

std::vector<std::string_view> linesOf(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

std::size_t indentOf(std::string_view line) {
    return std::min(line.find_first_not_of(' '), line.size());
}

/// In lower case. A star counts as a letter, for the sake of A*.
Words wordsOf(std::string_view text) {
    Words words(1);
    for (const char c : text) {
        if (c >= 'A' && c <= 'Z')
            words.back() += static_cast<char>(c - 'A' + 'a');
        else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '*')
            words.back() += c;
        else if (!words.back().empty())
            words.emplace_back();
    }
    if (words.back().empty()) words.pop_back();
    return words;
}

/// What a noun shares with its plural: "entity" and "entities" both give "entiti".
std::string stemOf(std::string word) {
    if (word.size() < 3) return word;
    if (word.ends_with('s') && !word.ends_with("ss")) word.pop_back();
    if (word.ends_with('e')) word.pop_back();
    if (word.ends_with('y')) word.back() = 'i';
    return word;
}

bool isSamePhrase(const Words& query, std::string_view phrase) {
    return std::ranges::equal(query, wordsOf(phrase), {}, stemOf, stemOf);
}

/// 2 if the word is among them, 1 if it only begins one of them, and else 0.
int matchOf(const std::string& word, const Words& words) {
    if (std::ranges::find(words, stemOf(word), stemOf) != words.end()) return 2;
    return std::ranges::any_of(words, [&](const std::string& each) { return each.starts_with(word); }) ? 1 : 0;
}

/// 0 if the entry lacks one of the words.
int relevanceOf(const GalleryEntry& entry, const Words& query) {
    std::string keywords;
    for (const std::string& keyword : entry.keywords)
        keywords += keyword + ' ';
    const std::string rest = entry.problem + ' ' + entry.explanation + ' ' + entry.avoid + ' ' + entry.engine + ' ' +
                             entry.excerpt.path + ' ' + entry.group + (entry.isPattern ? " design pattern" : "") +
                             (findExperiment(entry.name) ? " experiment" : "");
    const std::pair<Words, int> weighted[] = {{wordsOf(entry.name + ' ' + entry.title), 12},
                                              {wordsOf(keywords), 8},
                                              {wordsOf(entry.summary), 3},
                                              {wordsOf(rest), 1}};
    int relevance = 0;
    for (const std::string& word : query) {
        int best = 0;
        for (const auto& [words, weight] : weighted)
            best = std::max(best, weight * matchOf(word, words));
        if (best == 0) return 0;
        relevance += best;
    }

    // A whole title beats a whole keyword, and an early keyword beats a late one.
    if (isSamePhrase(query, entry.name) || isSamePhrase(query, entry.title)) return relevance + 2000;
    for (int position = 0; position < std::ssize(entry.keywords); ++position)
        if (isSamePhrase(query, entry.keywords[position])) return relevance + 1000 - 10 * position;
    return relevance;
}

} // namespace

Excerpt findExcerpt(std::string path, std::string_view source, std::string_view from, std::string_view to) {
    Excerpt excerpt{std::move(path)};
    const std::vector<std::string_view> lines = linesOf(source);
    const auto having = [](std::string_view anchor) {
        return [anchor](std::string_view line) { return line.find(anchor) != std::string_view::npos; };
    };
    if (std::ranges::count_if(lines, having(from)) != 1) return excerpt;

    auto first = std::ranges::find_if(lines, having(from));
    auto last = std::find_if(first, lines.end(), having(to));
    if (last != lines.end() && last->ends_with('{')) {
        const std::string closing = std::string(indentOf(*last), ' ') + '}';
        last = std::find_if(last, lines.end(), [&](std::string_view line) { return line.starts_with(closing); });
    }
    if (last == lines.end()) return excerpt;

    const auto introduces = [](std::string_view line) {
        line.remove_prefix(indentOf(line));
        return line.starts_with("//") || line.starts_with("template <");
    };
    while (first != lines.begin() && introduces(first[-1]))
        --first;

    const std::size_t margin = indentOf(*first);
    excerpt.firstLine = static_cast<int>(first - lines.begin()) + 1;
    for (const std::string_view line : std::span(first, last + 1))
        excerpt.code.append(line.substr(std::min(margin, indentOf(line)))).push_back('\n');
    return excerpt;
}

std::vector<const GalleryEntry*> searchGallery(const Gallery& gallery, std::string_view query) {
    const Words words = wordsOf(query);
    const bool blank = query.find_first_not_of(' ') == std::string_view::npos;
    std::vector<std::pair<int, const GalleryEntry*>> ranked;
    for (const GalleryEntry& entry : gallery)
        if (const int relevance = blank ? 1 : relevanceOf(entry, words)) ranked.emplace_back(-relevance, &entry);
    std::ranges::sort(ranked); // The pointers keep equal matches in the gallery's order.

    std::vector<const GalleryEntry*> matches(ranked.size());
    std::ranges::transform(ranked, matches.begin(), [](const auto& match) { return match.second; });
    return matches;
}

} // namespace gridwright
