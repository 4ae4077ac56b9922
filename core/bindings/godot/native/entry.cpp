// The one function that the library exports.
#include "binding.h"

namespace gridwright::godot {
namespace {

std::array<const char*, 3> classNames;

void initialize(void*, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) classNames = {registerGrid(), registerChart(), registerRun()};
}

void deinitialize(void*, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    for (const char* name : classNames)
        engine.unregisterClass(engine.library, Name(name).get());
}

} // namespace

#ifdef _WIN32
#define GRIDWRIGHT_EXPORT __declspec(dllexport)
#else
#define GRIDWRIGHT_EXPORT __attribute__((visibility("default")))
#endif

extern "C" GRIDWRIGHT_EXPORT GDExtensionBool gridwrightGodotInit(GDExtensionInterfaceGetProcAddress find,
                                                                 GDExtensionClassLibraryPtr library,
                                                                 GDExtensionInitialization* initialization) {
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
    return loadEngine(find, library);
}

} // namespace gridwright::godot
