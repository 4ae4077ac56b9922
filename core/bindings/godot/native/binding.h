// Makes a C++ struct a class of Godot's, and functions its methods.
//
// These classes are private to the addon, whose scripts give them types and defaults. So each method is declared to
// take any Variants, and Godot needs only one way to call it. A method that fails gives false or null, and `error()`
// gives the cause.
#pragma once

#include "variant.h"

namespace gridwright::godot {

/// Reads an argument of a method as a `T`.
template <typename T>
struct Argument {
    using Held = std::conditional_t<OtherInteger<T>, std::int64_t, std::conditional_t<Plain<T>, T, double>>;
    static constexpr GDExtensionVariantType type = typeOf<Held>;
    const Variant& value;
    T get() const { return static_cast<T>(value.as<Held>()); }
};

/// An empty text is NULL, which the C interface takes for "none".
template <>
struct Argument<const char*> {
    static constexpr GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_STRING;
    const Variant& value;
    std::string text = value.text();
    const char* get() const { return text.empty() ? nullptr : text.c_str(); }
};

template <typename T>
struct Argument<std::span<const T>> {
    static constexpr GDExtensionVariantType type = arrayOf<T>;
    const Variant& value;
    std::span<const T> get() const { return value.items<T>(); }
};

struct Callable {
    Variant value;
};

template <>
struct Argument<Callable> {
    static constexpr GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_CALLABLE;
    const Variant& value;
    Callable get() const { return {value}; }
};

using Bytes = std::span<const std::uint8_t>;

inline const char* charsOf(Bytes bytes) {
    return bytes.empty() ? "" : reinterpret_cast<const char*>(bytes.data());
}

/// `Instance` has a `className`. A method's first parameter is the instance, or a handle that it converts to.
template <typename Instance>
class Class {
public:
    Class() {
        GDExtensionClassCreationInfo5 info{};
        info.is_exposed = true;
        info.create_instance_func = [](void*, GDExtensionBool notify) {
            return makeObject(Instance::className, new Instance, notify);
        };
        info.free_instance_func = [](void*, void* instance) { delete static_cast<Instance*>(instance); };
        engine.registerClass(engine.library, Name(Instance::className).get(), Name("RefCounted").get(), &info);
        method<lastError>("error");
    }

    template <auto function>
    void method(const char* name) {
        Name methodName(name);
        Name none("");
        void* emptyString = nullptr;
        constexpr std::uint32_t anyType = 1 << 17; // PROPERTY_USAGE_NIL_IS_VARIANT
        GDExtensionPropertyInfo result{GDEXTENSION_VARIANT_TYPE_NIL, none.get(), none.get(), 0, &emptyString, anyType};
        GDExtensionClassMethodInfo info{};
        info.name = methodName.get();
        info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
        info.has_return_value = true;
        info.return_value_info = &result;
        info.call_func = [](void*, void* instance, const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                            GDExtensionVariantPtr returned, GDExtensionCallError* error) {
            const std::span given(reinterpret_cast<const Variant* const*>(arguments), count);
            *static_cast<Variant*>(returned) = call(function, *static_cast<Instance*>(instance), given, *error);
        };
        engine.registerMethod(engine.library, Name(Instance::className).get(), &info);
    }

private:
    static const char* lastError(Instance&) { return gw_last_error(); }

    template <typename Returned, typename Self, typename... Parameters>
    static Variant call(Returned (*function)(Self, Parameters...), Instance& instance,
                        std::span<const Variant* const> given, GDExtensionCallError& error) {
        constexpr int count = sizeof...(Parameters);
        if (given.size() != count) {
            error = {given.size() > count ? GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS
                                          : GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS,
                     0, count};
            return {};
        }
        constexpr std::array<GDExtensionVariantType, count> types{Argument<Parameters>::type...};
        for (int i = 0; i < count; ++i) {
            if (given[i]->type() == types[i]) continue;
            error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, static_cast<std::int32_t>(types[i])};
            return {};
        }
        Returned result = [&]<std::size_t... positions>(std::index_sequence<positions...>) {
            return function(instance, Argument<Parameters>{*given[positions]}.get()...);
        }(std::index_sequence_for<Parameters...>());
        if constexpr (std::same_as<Returned, gw_status>)
            return result == GW_OK;
        else
            return result;
    }
};

/// An array of what `convert` gives for each item that `list` lists, or null.
template <typename Handle, typename Item, typename Convert>
Variant listOf(gw_status (*list)(Handle, const Item**, std::size_t*), Handle handle, Convert convert) {
    const Item* items = nullptr;
    std::size_t count = 0;
    if (list(handle, &items, &count) != GW_OK) return {};
    return Variant::array(std::span(items, count), convert);
}

// Each registers a class, and gives its name.
const char* registerGrid();
const char* registerChart();
const char* registerRun();

} // namespace gridwright::godot
