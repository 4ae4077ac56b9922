#include "version.h"

#include <gridwright/gridwright.h>

const char* gw_version() {
    return GRIDWRIGHT_C_VERSION;
}
