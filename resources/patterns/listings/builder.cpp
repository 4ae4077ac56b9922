#include <iostream>
#include <string>
#include <vector>

// The product: it has many optional parts.
struct Quest {
    std::string title;
    std::vector<std::string> goals;
    int gold = 0;
    int minutes = 0; // 0 means no time limit.
};

// The fluent form: each step returns the builder, so that the calls chain.
// There is no director class. The caller chooses the steps.
class QuestBuilder {
public:
    explicit QuestBuilder(const std::string& title) { quest_.title = title; }

    QuestBuilder& defeat(int count, const std::string& enemy) {
        quest_.goals.push_back("defeat " + std::to_string(count) + " " + enemy);
        quest_.gold += 10 * count; // The builder keeps the parts in step.
        return *this;
    }
    QuestBuilder& fetch(const std::string& item) {
        quest_.goals.push_back("fetch " + item);
        quest_.gold += 25;
        return *this;
    }
    QuestBuilder& within(int minutes) {
        quest_.minutes = minutes;
        return *this;
    }
    Quest build() const { return quest_; }

private:
    Quest quest_;
};

void show(const Quest& quest) {
    std::cout << quest.title << ", for " << quest.gold << " gold\n";
    for (const std::string& goal : quest.goals)
        std::cout << "  " << goal << '\n';
    if (quest.minutes > 0) std::cout << "  within " << quest.minutes << " minutes\n";
}

int main() {
    show(QuestBuilder("Cellar Trouble").defeat(3, "rats").build());
    show(QuestBuilder("The Stolen Bell")
             .defeat(5, "bandits")
             .fetch("the bell")
             .within(20)
             .build());
    return 0;
}
