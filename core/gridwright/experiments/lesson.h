// An example with a few guided steps. resources/lessons holds them, and docs/lessons.md has their format.
#pragma once

#include <string>
#include <vector>

namespace gridwright {

struct Lesson {
    struct Step {
        std::string action; ///< What the student does.
        std::string effect; ///< What they then see, and why.
        std::string view;   ///< A JSON object of the parts of the window's session that the step sets.
    };

    std::string title;
    std::string scenario;  ///< The name of an example.
    std::string workspace; ///< As a scenario's "workspace". The docks that it names are the only ones shown.
    std::string mainView;  ///< The dock that takes the middle, or empty for the workspace's own view.
    std::vector<Step> steps;
};

} // namespace gridwright
