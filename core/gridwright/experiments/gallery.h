// The pattern gallery's entries, as values, and the search through them. resources/patterns holds them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gridwright {

struct Diagram {
    struct Box {
        std::string title;
        std::string detail;
        int column = 0;
        int row = 0;
    };
    struct Arrow {
        std::string from; ///< The title of a box.
        std::string to;
        std::string label;
        bool inherits = false; ///< It points to a base class.
    };

    std::vector<Box> boxes;
    std::vector<Arrow> arrows;
};

/// A complete program that shows a pattern in its classic form.
struct PatternListing {
    std::string path; ///< From the repository's root.
    std::string code;
    std::string output;
};

/// Some lines of this program's own source.
struct Excerpt {
    std::string path; ///< From the repository's root.
    int firstLine = 0;
    std::string code; ///< Empty if its anchors were not found.
};

struct GalleryEntry {
    std::string name;
    std::string title;
    std::string group;
    bool isPattern = true;             ///< Only patterns have a listing.
    std::vector<std::string> keywords; ///< What a student might search for, the most telling first.
    std::string summary;               ///< The intent, in a sentence.
    std::string problem;
    std::string explanation;
    PatternListing listing;
    Diagram diagram;
    std::vector<std::string> lessons; ///< What Try It opens: one or two names in resources/lessons.
    std::string avoid;                ///< When not to use it.
    std::string engine;               ///< How the excerpt differs from the classic form.
    Excerpt excerpt;
};

using Gallery = std::vector<GalleryEntry>;

/// It begins at the line that has `from`, which must occur once, or at the comment above that line. It ends at the next
/// line that has `to`, or at the end of the block which that line opens. An empty `to` means the line that has `from`.
Excerpt findExcerpt(std::string path, std::string_view source, std::string_view from, std::string_view to);

/// The entries that have all of the query's words, best match first. It ignores case, punctuation and plurals, and a
/// word may be unfinished. A blank query gives every entry, in order.
std::vector<const GalleryEntry*> searchGallery(const Gallery& gallery, std::string_view query);

} // namespace gridwright
