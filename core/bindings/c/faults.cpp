#include "faults.h"

#include <gridwright/script/text/unicode.h>

#include <array>

namespace gridwright::c {
namespace {

// An array needs no memory when that has run out, and no destructor after the library is unloaded.
thread_local std::array<char, 2048> lastError{};

gw_status report(gw_status status, std::string_view message) noexcept {
    std::size_t size = std::min(message.size(), lastError.size() - 1);
    while (size < message.size() && (message[size] & 0xc0) == 0x80) // Never cut a character in two.
        --size;
    lastError[message.copy(lastError.data(), size)] = '\0';
    return status;
}

/// A message may quote an argument that is not UTF-8.
gw_status reportException() {
    try {
        throw;
    } catch (const Fault& fault) {
        return report(fault.status, script::wellFormed(fault.message));
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        return report(GW_FAILED, script::wellFormed(error.what()));
    } catch (...) {
        return report(GW_FAILED, "a callback threw an exception");
    }
}

} // namespace

gw_status statusOfException() noexcept {
    try {
        return reportException();
    } catch (...) {
        return report(GW_NO_MEMORY, "there is not enough memory");
    }
}

} // namespace gridwright::c

const char* gw_last_error() {
    return gridwright::c::lastError.data();
}
