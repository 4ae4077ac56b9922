#include <array>
#include <cstddef>
#include <iostream>
#include <vector>

constexpr std::size_t birdCount = 10'000;
constexpr std::size_t cacheLine = 64; // Memory is fetched this many bytes at a time.

struct Motion { // Hot: every frame needs it.
    float x = 0;
    float speed = 2;
};
struct Lore { // Cold: only a tooltip needs it.
    std::array<char, 56> story{};
};

// Before: one array of whole birds. Cold bytes lie between the hot ones.
struct Bird {
    Motion motion;
    Lore lore;
};
void fly(std::vector<Bird>& birds) {
    for (Bird& bird : birds)
        bird.motion.x += bird.motion.speed;
}

// After: a hot/cold split, with an array for each part. A bird is the same index in each.
struct Flock {
    std::vector<Motion> motions;
    std::vector<Lore> lore;
};
void fly(Flock& flock) {
    for (Motion& motion : flock.motions) // Every byte that is fetched is used.
        motion.x += motion.speed;
}

void report(const char* layout, float x, std::size_t stride) {
    std::cout << layout << "\n  x = " << x << ", after reading "
              << birdCount * stride / cacheLine << " cache lines\n";
}

int main() {
    std::vector<Bird> birds(birdCount);
    fly(birds);
    report("Hot and cold mixed", birds[0].motion.x, sizeof(Bird));

    Flock flock{std::vector<Motion>(birdCount), std::vector<Lore>(birdCount)};
    fly(flock);
    report("Hot and cold split", flock.motions[0].x, sizeof(Motion));
    return 0;
}
