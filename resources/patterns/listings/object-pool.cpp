#include <array>
#include <iostream>
#include <vector>

struct Rocket {
    int slot = 0;
    int fuel = 0;
};

// Every rocket is made at the start. After that they are only lent out.
class RocketPool {
public:
    RocketPool() {
        for (Rocket& rocket : rockets_) {
            rocket.slot = static_cast<int>(free_.size());
            free_.push_back(&rocket);
        }
    }
    // A copy's free list would point at the original's rockets.
    RocketPool(const RocketPool&) = delete;
    RocketPool& operator=(const RocketPool&) = delete;

    Rocket* acquire() {
        if (free_.empty()) return nullptr;
        Rocket* rocket = free_.back();
        free_.pop_back();
        rocket->fuel = 100; // Reset whatever its last flight left behind.
        return rocket;
    }
    void release(Rocket* rocket) { free_.push_back(rocket); } // Once for each acquire.

private:
    std::array<Rocket, 3> rockets_;
    std::vector<Rocket*> free_;
};

Rocket* launch(RocketPool& pool) {
    Rocket* rocket = pool.acquire();
    if (rocket)
        std::cout << "launch: slot " << rocket->slot << ", fuel " << rocket->fuel << '\n';
    else
        std::cout << "launch: none is free\n";
    return rocket;
}

int main() {
    RocketPool pool;
    Rocket* first = launch(pool);
    launch(pool);
    launch(pool);
    launch(pool);

    first->fuel = 0;
    std::cout << "slot " << first->slot << " burns out\n";
    pool.release(first);
    launch(pool); // The same object flies again, with no allocation.
    return 0;
}
