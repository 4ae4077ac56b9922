#include <array>
#include <cstddef>
#include <iostream>
#include <string>

// The collection. Only it and its iterator know that some slots are empty.
class Backpack {
public:
    class Iterator {
    public:
        Iterator(const Backpack& pack, std::size_t slot) : pack_(&pack), slot_(slot) {
            skipEmptySlots();
        }
        const std::string& operator*() const { return pack_->slots_[slot_]; }
        Iterator& operator++() {
            ++slot_;
            skipEmptySlots();
            return *this;
        }
        bool operator==(const Iterator&) const = default;

    private:
        void skipEmptySlots() {
            while (slot_ < pack_->slots_.size() && pack_->slots_[slot_].empty())
                ++slot_;
        }

        const Backpack* pack_;
        std::size_t slot_;
    };

    Iterator begin() const { return {*this, 0}; }
    Iterator end() const { return {*this, slots_.size()}; }
    void put(std::size_t slot, const std::string& item) { slots_.at(slot) = item; }

private:
    std::array<std::string, 12> slots_;
};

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
