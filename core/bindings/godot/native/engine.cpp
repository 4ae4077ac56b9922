#include "engine.h"

namespace gridwright::godot {
namespace {

// Godot finds a method by its name and a hash of its signature, and keeps old hashes working.
constexpr GDExtensionInt sizeHash = 3173160232;
constexpr GDExtensionInt resizeHash = 848867239;
constexpr GDExtensionInt notificationHash = 4023243586;

} // namespace

Engine engine;

bool loadEngine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool complete = true;
    const auto load = [&]<typename Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(find(name));
        complete = complete && function;
    };
    engine.library = library;
    load(engine.copyVariant, "variant_new_copy");
    load(engine.destroyVariant, "variant_destroy");
    load(engine.constructVariant, "variant_construct");
    load(engine.typeOfVariant, "variant_get_type");
    load(engine.callVariant, "variant_call");
    load(engine.newString, "string_new_with_utf8_chars");
    load(engine.readString, "string_to_utf8_chars");
    load(engine.newName, "string_name_new_with_utf8_chars");
    load(engine.setArrayType, "array_set_typed");
    load(engine.variantAt, "array_operator_index");
    load(engine.byteAt, "packed_byte_array_operator_index");
    load(engine.integerAt, "packed_int64_array_operator_index");
    load(engine.floatAt, "packed_float32_array_operator_index");
    load(engine.pointAt, "packed_vector2_array_operator_index");
    load(engine.constructObject, "classdb_construct_object2");
    load(engine.setInstance, "object_set_instance");
    load(engine.findMethod, "classdb_get_method_bind");
    load(engine.callMethod, "object_method_bind_ptrcall");
    load(engine.registerClass, "classdb_register_extension_class5");
    load(engine.registerMethod, "classdb_register_extension_class_method");
    load(engine.unregisterClass, "classdb_unregister_extension_class");

    GDExtensionInterfaceGetVariantFromTypeConstructor toVariant = nullptr;
    GDExtensionInterfaceGetVariantGetInternalPtrFunc inVariant = nullptr;
    GDExtensionInterfaceVariantGetPtrDestructor destructor = nullptr;
    GDExtensionInterfaceVariantGetPtrBuiltinMethod method = nullptr;
    load(toVariant, "get_variant_from_type_constructor");
    load(inVariant, "variant_get_ptr_internal_getter");
    load(destructor, "variant_get_ptr_destructor");
    load(method, "variant_get_ptr_builtin_method");
    if (!complete) return false;

    for (int i = GDEXTENSION_VARIANT_TYPE_BOOL; i < GDEXTENSION_VARIANT_TYPE_VARIANT_MAX; ++i) {
        const auto type = static_cast<GDExtensionVariantType>(i);
        engine.types[i] = {toVariant(type), inVariant(type), destructor(type)};
        if (type < GDEXTENSION_VARIANT_TYPE_ARRAY) continue;
        engine.types[i].size = method(type, Name("size").get(), sizeHash);
        engine.types[i].resize = method(type, Name("resize").get(), resizeHash);
    }
    return true;
}

GDExtensionObjectPtr makeObject(const char* className, void* instance, bool notify) {
    const GDExtensionObjectPtr object = engine.constructObject(Name("RefCounted").get());
    engine.setInstance(object, Name(className).get(), instance);
    if (notify) {
        const GDExtensionInt postInitialize = 0;
        const GDExtensionBool reversed = false;
        const std::array<GDExtensionConstTypePtr, 2> arguments{&postInitialize, &reversed};
        engine.callMethod(engine.findMethod(Name("Object").get(), Name("notification").get(), notificationHash), object,
                          arguments.data(), nullptr);
    }
    return object;
}

} // namespace gridwright::godot
