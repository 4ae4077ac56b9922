#include <iostream>
#include <memory>
#include <string>
#include <utility>

struct Achievements {
    virtual ~Achievements() = default;
    virtual void unlock(const std::string& name) = 0;
};

struct OnlineAchievements : Achievements {
    void unlock(const std::string& name) override {
        std::cout << "  sent to the server: " << name << '\n';
    }
};

// The null service does nothing, so callers never have to check for one.
struct NoAchievements : Achievements {
    void unlock(const std::string& /*name*/) override {}
};

// Anyone can ask here for the service. Start-up code decides which they get.
class Services {
public:
    static Achievements& achievements() {
        static NoAchievements none;
        return current() ? *current() : none;
    }
    static void provide(std::unique_ptr<Achievements> service) {
        current() = std::move(service);
    }

private:
    static std::unique_ptr<Achievements>& current() {
        static std::unique_ptr<Achievements> service;
        return service;
    }
};

// Game code knows the interface and the locator, but no concrete service.
void catchFish() {
    std::cout << "  you catch a pike\n";
    Services::achievements().unlock("Angler");
}

int main() {
    std::cout << "Offline\n";
    catchFish();
    std::cout << "Signed in\n";
    Services::provide(std::make_unique<OnlineAchievements>());
    catchFish();
    return 0;
}
