# Builds for 64-bit ARM Linux with Debian's cross compiler. Give the folder that holds its zlib as ZLIB_ROOT.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(ZLIB_USE_STATIC_LIBS ON)
# Or GCC notes each call whose convention changed in its version 10.
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)
