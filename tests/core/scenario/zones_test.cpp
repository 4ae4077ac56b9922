// Which cells a zone holds, against formulas that share nothing with `ZoneCells`, and how properties are typed.
#include "support/test_main.h"

#include <gridwright/base/random.h>
#include <gridwright/scenario/object_edits.h>
#include <gridwright/scenario/property_text.h>
#include <gridwright/scenario/zones.h>

#include <complex>
#include <numbers>

namespace zones_test {

using namespace gridwright;

namespace {

using Complex = std::complex<double>;

constexpr Rect field{0, 0, 40, 40};
constexpr std::array<Shape, 5> shapes{{{},
                                       {Shape::Kind::HexRows, Shape::Stagger::Odd},
                                       {Shape::Kind::HexRows, Shape::Stagger::Even},
                                       {Shape::Kind::HexColumns, Shape::Stagger::Odd},
                                       {Shape::Kind::HexColumns, Shape::Stagger::Even}}};

Complex complexOf(Point point) {
    return {point.x, point.y};
}

Point pointOf(Complex number) {
    return {static_cast<float>(number.real()), static_cast<float>(number.imag())};
}

/// By the angle that the sides sweep round the point. Nothing if the point is all but on a side.
std::optional<bool> isWoundOddly(const std::vector<Point>& corners, Complex point) {
    double swept = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Complex from = complexOf(corners[i]) - point;
        const double angle = std::arg((complexOf(corners[(i + 1) % corners.size()]) - point) / from);
        if (std::abs(angle) > std::numbers::pi - 0.01) return std::nullopt;
        swept += angle;
    }
    return std::lround(swept / (2 * std::numbers::pi)) % 2 != 0;
}

/// For a point measured from the middle of an upright box. It is negative inside.
double depthIn(Outline outline, Complex half, Complex point) {
    const double x = std::abs(point.real());
    const double y = std::abs(point.imag());
    const double radius = std::min(half.real(), half.imag());
    if (outline == Outline::Ellipse) return (std::hypot(x / half.real(), y / half.imag()) - 1) * radius;
    if (outline == Outline::Rectangle) return std::max(x - half.real(), y - half.imag());
    return std::hypot(std::max(0.0, x - half.real() + radius), std::max(0.0, y - half.imag() + radius)) - radius;
}

/// The first cell on which the zone and the oracle, or the zone's two ways to answer, disagree.
QString firstFault(const Zone& zone, Shape shape, const std::function<std::optional<bool>(Complex)>& oracle) {
    const ZoneCells cells(zone, shape);
    std::vector<Cell> held;
    for (int y = 0; y < field.height; ++y)
        for (Cell cell{0, y}; cell.x < field.width; ++cell.x) {
            if (cells.contains(cell)) held.push_back(cell);
            if (oracle(complexOf(shape.centreOf(cell))) == !cells.contains(cell))
                return QString::fromStdString(toString(cell));
        }
    return cells.cellsIn(field) == held ? "" : "cellsIn";
}

} // namespace

class ZonesTest : public QObject {
    Q_OBJECT

private slots:
    void polygonsHoldTheCentresThatTheyWindRound() {
        Random random(1);
        for (int round = 0; round < 200; ++round) {
            const Shape shape = shapes[round % shapes.size()];
            std::vector<Point> corners{{3.13F, 3.21F}, {20.13F, 9.21F}};
            for (int more = 1 + random.below(7); more > 0; --more)
                corners.push_back(pointOf({2 + random.unit() * 22, 2 + random.unit() * 22}));
            const auto oracle = [&corners](Complex point) { return isWoundOddly(corners, point); };
            const Zone zone = withCorners({}, corners, shape);
            QCOMPARE(firstFault(zone, shape, oracle), "");

            const Rect moved = Rect::at(zone.area.origin() + Cell{random.below(6), random.below(6)}, zone.area.size());
            for (Point& corner : corners)
                corner = corner + shape.centreOf(moved.origin()) - shape.centreOf(zone.area.origin());
            QCOMPARE(firstFault(withBounds(zone, moved, shape), shape, oracle), "");
        }
    }

    void turnedBoxesEllipsesAndCapsulesMatchTheirFormulas() {
        Random random(2);
        for (int round = 0; round < 300; ++round) {
            const Shape shape = shapes[round % shapes.size()];
            const Complex middle(15 + random.unit(), 15 + random.unit());
            const Complex half(2 + random.unit() * 7, 2 + random.unit() * 7);
            const Complex turn = std::polar(1.0, 0.05 + random.unit() * 1.4);
            std::vector<Point> box;
            for (const Complex corner : {-half, std::conj(half), half, -std::conj(half)})
                box.push_back(pointOf(middle + corner * turn));
            Zone zone = withCorners({}, box, shape);
            zone.outline = static_cast<Outline>(round % 3);
            const auto oracle = [&](Complex point) {
                const double depth = depthIn(zone.outline, half, (point - middle) / turn);
                return std::abs(depth) < 0.02 ? std::nullopt : std::optional(depth < 0);
            };
            QCOMPARE(firstFault(zone, shape, oracle), "");
        }
    }

    void resizingStretchesAPolygon() {
        const Zone wedge = withCorners({}, {{0.5F, 0.5F}, {4.5F, 0.5F}, {0.5F, 2.5F}}, {});
        QVERIFY(wedge.area == Rect(1, 1, 4, 2));
        const std::vector<Point> stretched{{0, 0}, {8, 0}, {0, 6}};
        QVERIFY(withBounds(wedge, {3, 0, 8, 6}, {}).corners == stretched);
    }

    void propertiesAreTyped() {
        const std::vector<std::pair<const char*, Property>> cases{
            {"old key", PropertyValue("old key")},
            {"-2.5", PropertyValue(-2.5)},
            {"\"12\"", PropertyValue("12")},
            {"inf", PropertyValue("inf")},
            {"false", PropertyValue(false)},
            {"3,4", PropertyValue(Cell{3, 4})},
            {"@north gate", PropertyValue(ObjectReference{"north gate"})},
            {"[]", std::vector<PropertyValue>()},
            {"[1; \"a;b\"; 3,4]", std::vector<PropertyValue>{1.0, "a;b", Cell{3, 4}}}};
        for (const auto& [text, property] : cases) {
            QVERIFY2(*parseProperty(text) == property, text);
            QCOMPARE(formatProperty(property), text);
        }
        for (const char* bad : {"[1; 2", "[", "\"open", "\"a\" b"})
            QVERIFY2(!parseProperty(bad), bad);
    }

    void anyTextComesBackFromWhatIsShown() {
        Random random(3);
        const auto anyValue = [&random] {
            constexpr std::string_view letters = "[];\"\\@, \n1n";
            std::string text;
            for (int length = random.below(5); length > 0; --length)
                text += letters[random.below(static_cast<int>(letters.size()))];
            return random.below(2) == 0 ? PropertyValue(text) : PropertyValue(ObjectReference{text});
        };
        for (int round = 0; round < 5000; ++round) {
            const Property property = round % 2 == 0 ? Property(anyValue()) : std::vector{anyValue(), anyValue()};
            const Result<Property> read = parseProperty(formatProperty(property));
            QVERIFY2(read && *read == property, formatProperty(property).c_str());
        }
    }
};

GRIDWRIGHT_TEST("zones_test", ZonesTest)

} // namespace zones_test

#include "zones_test.moc"
