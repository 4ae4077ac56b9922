// The pattern gallery's entries, as values. resources/patterns holds them.
#pragma once

#include <string>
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
    };

    std::vector<Box> boxes;
    std::vector<Arrow> arrows;
};

struct SourceFile {
    std::string path;   ///< From the repository's root.
    std::string anchor; ///< Text that occurs once in the file, at the part to show.
    std::string text;
};

struct GalleryEntry {
    std::string name;
    std::string title;
    std::string group;
    bool isPattern = true; ///< False for an entry that only links an example.
    std::string summary;
    std::string explanation;
    std::string avoid; ///< When not to use it.
    Diagram diagram;
    std::vector<std::string> lessons; ///< What Try It opens: one or two names in resources/lessons.
    std::vector<SourceFile> sources;
};

using Gallery = std::vector<GalleryEntry>;

} // namespace gridwright
