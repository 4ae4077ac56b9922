// The functions of Godot that the extension calls.
#pragma once

#include <gdextension_interface.h>

#include <array>

namespace gridwright::godot {

struct Engine {
    /// What Godot can do with the values of one type.
    struct Type {
        GDExtensionVariantFromTypeConstructorFunc toVariant;
        GDExtensionVariantGetInternalPtrFunc inVariant;
        GDExtensionPtrDestructor destroy;
        GDExtensionPtrBuiltInMethod size, resize; ///< Only arrays have these.
    };

    GDExtensionClassLibraryPtr library;
    std::array<Type, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX> types;

    GDExtensionInterfaceVariantNewCopy copyVariant;
    GDExtensionInterfaceVariantDestroy destroyVariant;
    GDExtensionInterfaceVariantConstruct constructVariant;
    GDExtensionInterfaceVariantGetType typeOfVariant;
    GDExtensionInterfaceVariantCall callVariant;
    GDExtensionInterfaceStringNewWithUtf8Chars newString;
    GDExtensionInterfaceStringToUtf8Chars readString;
    GDExtensionInterfaceStringNameNewWithUtf8Chars newName;
    GDExtensionInterfaceArraySetTyped setArrayType;
    GDExtensionInterfaceArrayOperatorIndex variantAt;
    GDExtensionInterfacePackedByteArrayOperatorIndex byteAt;
    GDExtensionInterfacePackedInt64ArrayOperatorIndex integerAt;
    GDExtensionInterfacePackedFloat32ArrayOperatorIndex floatAt;
    GDExtensionInterfacePackedVector2ArrayOperatorIndex pointAt;
    GDExtensionInterfaceClassdbConstructObject2 constructObject;
    GDExtensionInterfaceObjectSetInstance setInstance;
    GDExtensionInterfaceClassdbGetMethodBind findMethod;
    GDExtensionInterfaceObjectMethodBindPtrcall callMethod;
    GDExtensionInterfaceClassdbRegisterExtensionClass5 registerClass;
    GDExtensionInterfaceClassdbRegisterExtensionClassMethod registerMethod;
    GDExtensionInterfaceClassdbUnregisterExtensionClass unregisterClass;
};

extern Engine engine;

/// Fills `engine`. Gives false if this Godot lacks one of the functions.
bool loadEngine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/// Godot's StringName.
class Name {
public:
    explicit Name(const char* text) { engine.newName(&data_, text); }
    Name(const Name&) = delete;
    Name& operator=(const Name&) = delete;
    ~Name() { engine.types[GDEXTENSION_VARIANT_TYPE_STRING_NAME].destroy(&data_); }

    void* get() { return &data_; }

private:
    void* data_ = nullptr;
};

/// Makes the RefCounted that an instance of one of the extension's classes lives in.
GDExtensionObjectPtr makeObject(const char* className, void* instance, bool notify);

} // namespace gridwright::godot
