#include <iostream>
#include <memory>
#include <string>
#include <utility>

struct Room {
    virtual ~Room() = default;
    virtual void enter() = 0;
};

// The real thing, which is slow to make.
class LoadedRoom : public Room {
public:
    explicit LoadedRoom(std::string name) : name_(std::move(name)) {
        std::cout << "  (loading 80 MB for the " << name_ << ")\n";
    }
    void enter() override { std::cout << "You are in the " << name_ << '\n'; }

private:
    std::string name_;
};

// The stand-in has the same interface, and makes the real room on first use.
class LazyRoom : public Room {
public:
    explicit LazyRoom(std::string name) : name_(std::move(name)) {}
    void enter() override {
        if (!real_) real_ = std::make_unique<LoadedRoom>(name_);
        real_->enter();
    }

private:
    std::string name_;
    std::unique_ptr<LoadedRoom> real_;
};

// A door cannot tell which kind of room it has.
void openDoorTo(Room& room) { room.enter(); }

int main() {
    LazyRoom hall("hall");
    LazyRoom library("library");
    const LazyRoom vault("vault"); // Nobody goes there, so it is never loaded.
    std::cout << "Three rooms, and none is loaded\n";
    openDoorTo(hall);
    openDoorTo(library);
    openDoorTo(hall);
    return 0;
}
