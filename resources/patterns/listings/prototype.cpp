#include <iostream>
#include <memory>

struct Unit {
    virtual ~Unit() = default;
    virtual std::unique_ptr<Unit> clone() const = 0;
    virtual void report() const = 0;
};

class Archer : public Unit {
public:
    explicit Archer(int range) : range_(range) {}
    std::unique_ptr<Unit> clone() const override {
        return std::make_unique<Archer>(*this);
    }
    void report() const override { std::cout << "archer, range " << range_ << '\n'; }

private:
    int range_;
};

class Knight : public Unit {
public:
    explicit Knight(int armour) : armour_(armour) {}
    std::unique_ptr<Unit> clone() const override {
        return std::make_unique<Knight>(*this);
    }
    void report() const override { std::cout << "knight, armour " << armour_ << '\n'; }

private:
    int armour_;
};

// It copies whatever stands before it, and never learns the class.
void castMirrorImage(const Unit& original) {
    std::cout << "original: ";
    original.report();
    const std::unique_ptr<Unit> copy = original.clone();
    std::cout << "    copy: ";
    copy->report();
}

int main() {
    castMirrorImage(Archer(6));
    castMirrorImage(Archer(14)); // A new variety needs no new class.
    castMirrorImage(Knight(30));
    return 0;
}
