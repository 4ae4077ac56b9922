// Four ways to get memory for a projectile, and to give it back.
#include <gridwright/experiments/experiment.h>

#include <gridwright/base/random.h>
#include <gridwright/world/state/agents.h>

#include <memory_resource>

namespace gridwright::trials {
namespace {

constexpr int shots = 50'000;

/// The engine's.
class FreeList {
public:
    explicit FreeList(int alive) : pool_(alive) {}
    std::uint32_t take() { return *pool_.acquire(); }
    Projectile& at(std::uint32_t slot) { return pool_[slot]; }
    void giveBack(std::uint32_t slot) { pool_.release(slot); }

private:
    Pool<Projectile> pool_;
};

class NoPool {
public:
    explicit NoPool(int /*alive*/) {}
    static Projectile* take() { return new Projectile; }
    static Projectile& at(Projectile* shot) { return *shot; }
    static void giveBack(Projectile* shot) { delete shot; }
};

/// Looks through the objects for the first that is not in use.
class Scan {
public:
    explicit Scan(int alive) : items_(alive), used_(alive) {}
    std::size_t take() {
        const auto free = std::ranges::find(used_, 0);
        *free = 1;
        return free - used_.begin();
    }
    Projectile& at(std::size_t slot) { return items_[slot]; }
    void giveBack(std::size_t slot) { used_[slot] = 0; }

private:
    std::vector<Projectile> items_;
    std::vector<std::uint8_t> used_;
};

class StandardPool {
public:
    explicit StandardPool(int /*alive*/) {}
    Projectile* take() { return allocator_.new_object<Projectile>(); }
    static Projectile& at(Projectile* shot) { return *shot; }
    void giveBack(Projectile* shot) { allocator_.delete_object(shot); }

private:
    std::pmr::unsynchronized_pool_resource resource_;
    std::pmr::polymorphic_allocator<> allocator_{&resource_};
};

template <typename Store>
std::uint64_t shoot(int alive) {
    Store store(alive);
    std::uint32_t fired = 0;
    std::uint64_t digest = 0;
    const auto fire = [&] {
        const auto shot = store.take();
        store.at(shot) = {.velocity = {10, 0}, .life = 1, .shooter = {++fired}};
        return shot;
    };
    const auto end = [&](auto shot) {
        digest = digest * 31 + store.at(shot).shooter.value;
        store.giveBack(shot);
    };

    std::vector<decltype(store.take())> flying(alive);
    std::ranges::generate(flying, fire);
    for (Random random; fired < shots;) {
        auto& shot = flying[random.below(alive)];
        end(shot);
        shot = fire();
    }
    std::ranges::for_each(flying, end);
    return digest;
}

} // namespace

std::vector<Trial> objectPool(int alive, const TrialTimer& timer) {
    const auto trial = [&](std::string_view variant, std::uint64_t (*run)(int)) {
        return timer.time(variant, 1e9 / shots, [&] { return run(alive); });
    };
    return {trial("free list (engine)", shoot<FreeList>), trial("no pool", shoot<NoPool>), trial("scan", shoot<Scan>),
            trial("std::pmr", shoot<StandardPool>)};
}

} // namespace gridwright::trials
