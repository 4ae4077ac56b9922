/* Loads the Windows library and calls its entry point, as far as that can be done with no Godot. */
#include <stdio.h>
#include <windows.h>

static int asked;

static void* findNothing(const char* name) {
    asked += name != NULL;
    return NULL;
}

int main(int count, char** arguments) {
    typedef unsigned char (*Entry)(void* (*)(const char*), void*, void*);
    void* initialization[4] = {0};
    const HMODULE library = count == 3 ? LoadLibraryA(arguments[1]) : NULL;
    const Entry entry = library ? (Entry)(void*)GetProcAddress(library, arguments[2]) : NULL;
    if (!entry) {
        printf("The library or its entry point is missing: error %lu\n", GetLastError());
        return 1;
    }
    const int refused = !entry(findNothing, NULL, initialization);
    printf("The Windows library loads, and asks Godot for %d functions.\n", asked);
    return refused && asked > 0 && FreeLibrary(library) ? 0 : 1;
}
