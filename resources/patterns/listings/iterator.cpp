#include <array>
#include <cstddef>
#include <iostream>
#include <ranges>
#include <string>
#include <utility>

// The collection. Only it and its iterator know that some slots are empty.
class Backpack {
public:
    class Iterator {
    public:
        using value_type = std::string;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Iterator(const Backpack& pack, std::size_t slot) : pack_(&pack), slot_(slot) {
            while (slot_ < pack.slots_.size() && pack.slots_[slot_].empty())
                ++slot_; // Skip the empty slots.
        }
        const std::string& operator*() const { return pack_->slots_[slot_]; }
        Iterator& operator++() { return *this = Iterator(*pack_, slot_ + 1); }
        Iterator operator++(int) { return std::exchange(*this, {*pack_, slot_ + 1}); }
        bool operator==(const Iterator&) const = default;

    private:
        const Backpack* pack_ = nullptr;
        std::size_t slot_ = 0;
    };

    Iterator begin() const { return {*this, 0}; }
    Iterator end() const { return {*this, slots_.size()}; }
    void put(std::size_t slot, const std::string& item) { slots_.at(slot) = item; }

private:
    std::array<std::string, 12> slots_;
};
static_assert(std::ranges::forward_range<Backpack>); // So std::ranges can search it.

int main() {
    Backpack pack;
    pack.put(1, "rope");
    pack.put(4, "torch");
    pack.put(9, "oil");

    for (const std::string& item : pack) // It calls begin, end, * and ++.
        std::cout << "You have: " << item << '\n';

    // Each iterator keeps its own place, so two can walk at once.
    for (auto first = pack.begin(); first != pack.end(); ++first)
        for (auto second = first; ++second != pack.end();)
            std::cout << "Combine " << *first << " and " << *second << "?\n";
    return 0;
}
