#include <array>
#include <iostream>
#include <map>
#include <string>
#include <vector>

// Intrinsic state: large, never changed, and the same for many fans.
struct Sprite {
    std::string name;
    std::array<char, 4096> pixels{};

    void draw(int seat) const { std::cout << name << " in seat " << seat << '\n'; }
};

// It makes each sprite once, and then hands out the same one.
class SpriteCache {
public:
    const Sprite& get(const std::string& name) {
        if (!sprites_.contains(name)) {
            std::cout << "(loading " << name << ")\n";
            sprites_[name].name = name;
        }
        return sprites_.at(name);
    }

private:
    std::map<std::string, Sprite> sprites_;
};

// Extrinsic state: the little that differs from one fan to the next.
struct Fan {
    const Sprite* sprite;
    int seat;
};

int main() {
    constexpr int seats = 50'000;
    SpriteCache cache;
    std::vector<Fan> crowd;
    crowd.reserve(seats);
    for (int seat = 0; seat < seats; ++seat)
        crowd.push_back({&cache.get(seat % 2 == 0 ? "red fan" : "blue fan"), seat});

    for (const Fan& fan : {crowd[0], crowd[1], crowd.back()})
        fan.sprite->draw(fan.seat);
    std::cout << "pixels, shared: " << 2 * sizeof(Sprite::pixels) / 1024 << " KiB\n";
    std::cout << "pixels, copied: " << seats * sizeof(Sprite::pixels) / 1024 << " KiB\n";
    return 0;
}
