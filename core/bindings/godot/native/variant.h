// Godot's Variant, and the values of the C interface that it can hold.
#pragma once

#include "engine.h"

#include <gridwright/gridwright.h>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>

namespace gridwright::godot {

/// The type of the Variants that hold a `T`. Vector2 has the layout of gw_point, and Vector2i that of gw_cell.
template <typename T>
inline constexpr GDExtensionVariantType typeOf = GDEXTENSION_VARIANT_TYPE_NIL;
template <>
inline constexpr auto typeOf<bool> = GDEXTENSION_VARIANT_TYPE_BOOL;
template <>
inline constexpr auto typeOf<std::int64_t> = GDEXTENSION_VARIANT_TYPE_INT;
template <>
inline constexpr auto typeOf<double> = GDEXTENSION_VARIANT_TYPE_FLOAT;
template <>
inline constexpr auto typeOf<gw_point> = GDEXTENSION_VARIANT_TYPE_VECTOR2;
template <>
inline constexpr auto typeOf<gw_cell> = GDEXTENSION_VARIANT_TYPE_VECTOR2I;

/// The type of the arrays whose items are each a `T`.
template <typename T>
inline constexpr GDExtensionVariantType arrayOf = GDEXTENSION_VARIANT_TYPE_ARRAY;
template <>
inline constexpr auto arrayOf<std::uint8_t> = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
template <>
inline constexpr auto arrayOf<std::int64_t> = GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY;
template <>
inline constexpr auto arrayOf<float> = GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY;
template <>
inline constexpr auto arrayOf<gw_point> = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY;

template <typename T>
concept Plain = typeOf<T> != GDEXTENSION_VARIANT_TYPE_NIL;
/// GDScript has only one kind of integer.
template <typename T>
concept OtherInteger = (std::integral<T> || std::is_enum_v<T>)&&!Plain<T>;

class Variant {
public:
    /// null
    Variant() = default;
    template <Plain T>
    Variant(T value) {
        engine.types[typeOf<T>].toVariant(this, &value);
    }
    Variant(OtherInteger auto value) : Variant(static_cast<std::int64_t>(value)) {}
    Variant(const char* text);
    Variant(const Variant& other) { engine.copyVariant(this, &other); }
    Variant(Variant&& other) noexcept : data_(std::exchange(other.data_, {})) {}
    Variant& operator=(Variant other) noexcept {
        std::swap(data_, other.data_);
        return *this;
    }
    ~Variant() { engine.destroyVariant(this); }

    /// An Array of these values.
    static Variant row(std::initializer_list<Variant> values);
    /// An Array[Vector2i] of the cells, each moved by `origin`.
    static Variant cells(std::span<const gw_cell> cells, gw_cell origin = {});
    static Variant bytes(std::span<const std::uint8_t> bytes);

    /// An array of what `convert` gives for each item. It is packed unless that is a Variant.
    template <typename T, typename Convert>
    static Variant array(std::span<const T> items, Convert convert) {
        using Item = decltype(convert(items[0]));
        Variant result = emptyOf(arrayOf<Item>);
        result.resize(items.size());
        const std::span<Item> converted = result.items<Item>();
        for (std::size_t i = 0; i < items.size(); ++i)
            converted[i] = convert(items[i]);
        return result;
    }

    GDExtensionVariantType type() const { return engine.typeOfVariant(this); }

    // Each of these needs a Variant of its type.
    template <Plain T>
    T as() const {
        return *static_cast<const T*>(inside());
    }
    std::string text() const;
    template <typename T>
    std::span<T> items() const {
        const std::size_t count = size();
        return {count == 0 ? nullptr : static_cast<T*>(firstItem()), count};
    }
    /// Calls a Callable. Gives null if that fails, as when its object has been freed.
    Variant call(const Variant& argument) const;

private:
    static Variant emptyOf(GDExtensionVariantType type);
    void* inside() const { return engine.types[type()].inVariant(const_cast<Variant*>(this)); }
    std::size_t size() const;
    void resize(std::size_t count);
    void* firstItem() const;

    std::array<std::uint64_t, 3> data_{}; ///< With Godot's usual single precision. All zero is null.
};

} // namespace gridwright::godot
