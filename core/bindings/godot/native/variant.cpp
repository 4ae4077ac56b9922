#include "variant.h"

namespace gridwright::godot {

Variant::Variant(const char* text) {
    const Engine::Type& strings = engine.types[GDEXTENSION_VARIANT_TYPE_STRING];
    void* string = nullptr;
    engine.newString(&string, text ? text : "");
    strings.toVariant(this, &string);
    strings.destroy(&string);
}

Variant Variant::row(std::initializer_list<Variant> values) {
    return array(std::span(values), [](const Variant& value) { return value; });
}

Variant Variant::cells(std::span<const gw_cell> cells, gw_cell origin) {
    Variant result = emptyOf(GDEXTENSION_VARIANT_TYPE_ARRAY);
    // The type is set while the array is empty, as Godot demands.
    const Variant noScript;
    engine.setArrayType(result.inside(), typeOf<gw_cell>, Name("").get(), &noScript);
    result.resize(cells.size());
    const std::span<Variant> items = result.items<Variant>();
    // A Vector2i owns nothing, so each item is overwritten without being destroyed.
    const auto toVariant = engine.types[typeOf<gw_cell>].toVariant;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        gw_cell cell{cells[i].x + origin.x, cells[i].y + origin.y};
        toVariant(&items[i], &cell);
    }
    return result;
}

Variant Variant::bytes(std::span<const std::uint8_t> bytes) {
    return array(bytes, [](std::uint8_t byte) { return byte; });
}

std::string Variant::text() const {
    std::string result(engine.readString(inside(), nullptr, 0), '\0');
    engine.readString(inside(), result.data(), std::ssize(result));
    return result;
}

Variant Variant::call(const Variant& argument) const {
    Variant result;
    GDExtensionCallError error{};
    const GDExtensionConstVariantPtr arguments = &argument;
    engine.callVariant(const_cast<Variant*>(this), Name("call").get(), &arguments, 1, &result, &error);
    return result;
}

Variant Variant::emptyOf(GDExtensionVariantType type) {
    Variant result;
    GDExtensionCallError error{};
    engine.constructVariant(type, &result, nullptr, 0, &error);
    return result;
}

std::size_t Variant::size() const {
    GDExtensionInt count = 0;
    engine.types[type()].size(inside(), nullptr, &count, 0);
    return count;
}

void Variant::resize(std::size_t count) {
    const auto wanted = static_cast<GDExtensionInt>(count);
    const GDExtensionConstTypePtr arguments = &wanted;
    GDExtensionInt error = 0;
    engine.types[type()].resize(inside(), &arguments, &error, 1);
}

void* Variant::firstItem() const {
    switch (type()) {
    case arrayOf<std::uint8_t>: return engine.byteAt(inside(), 0);
    case arrayOf<std::int64_t>: return engine.integerAt(inside(), 0);
    case arrayOf<float>: return engine.floatAt(inside(), 0);
    case arrayOf<gw_point>: return engine.pointAt(inside(), 0);
    default: return engine.variantAt(inside(), 0);
    }
}

} // namespace gridwright::godot
