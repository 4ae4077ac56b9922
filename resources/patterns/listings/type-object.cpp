#include <iostream>
#include <map>
#include <string>

// One object of this class stands for a whole kind of ship.
struct ShipType {
    std::string name;
    int hull;
    int cannons;
};

// There is no subclass for each kind: a ship points to its type.
class Ship {
public:
    explicit Ship(const ShipType& type) : type_(&type), hull_(type.hull) {}

    void fireAt(Ship& target) const {
        target.hull_ -= type_->cannons;
        std::cout << type_->name << " hits " << target.type_->name << ": hull "
                  << target.hull_ << " of " << target.type_->hull << '\n';
    }

private:
    const ShipType* type_;
    int hull_;
};

int main() {
    // A real game would read these from a file.
    std::map<std::string, ShipType> types;
    types["sloop"] = {"Sloop", 40, 4};
    types["galleon"] = {"Galleon", 120, 18};

    Ship scout(types.at("sloop"));
    Ship flagship(types.at("galleon"));
    scout.fireAt(flagship);
    flagship.fireAt(scout);

    std::cout << "A mod adds a kind, with no new class\n";
    types["ironclad"] = {"Ironclad", 300, 30};
    const Ship raider(types.at("ironclad"));
    raider.fireAt(flagship);
    return 0;
}
