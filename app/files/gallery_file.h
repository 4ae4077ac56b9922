// Reads the pattern gallery, which is compiled in with the source files that it shows.
#pragma once

#include <gridwright/experiments/gallery.h>

namespace gridwright {

Gallery loadGallery();

} // namespace gridwright
