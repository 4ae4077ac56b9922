// Python's objects to C values and back. All of it needs the GIL, and reports a fault by throwing `Raised`.
#pragma once

#include <Python.h>

#include <gridwright/gridwright.h>

#include <chrono>
#include <concepts>
#include <memory>
#include <span>
#include <string_view>
#include <thread>
#include <utility>

namespace gridwright::python {

/// Python's exception is set.
struct Raised {};

[[noreturn]] void fail(PyObject* type, const char* message);
/// Raises the package's exception for that status.
[[noreturn]] void fail(gw_status status, const char* message);

inline void check(gw_status status) {
    if (status != GW_OK) fail(status, gw_last_error());
}

struct Release {
    void operator()(PyObject* object) const { Py_DECREF(object); }
};
using Object = std::unique_ptr<PyObject, Release>;

/// Takes what a function of Python's gave: a new reference, or null for a fault.
inline Object own(PyObject* object) {
    if (!object) throw Raised();
    return Object(object);
}

/// One of the classes in gridwright/_errors.py.
Object errorClass(const char* name);

/// At exit, Python before 3.14 ends a daemon thread that asks for the GIL by unwinding its stack, which would abort
/// the program here. This parks the thread, as later versions do.
template <typename Take>
auto takeGil(Take take) noexcept {
    try {
        return take();
    } catch (...) {
        for (;;)
            std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

/// Lets other threads run Python while it lives.
class WithoutGil {
public:
    WithoutGil() = default;
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;
    ~WithoutGil() { restore(); }

    /// Takes the GIL back for the length of the call.
    auto withGil(auto function) noexcept {
        restore();
        const auto result = function();
        thread_ = PyEval_SaveThread();
        return result;
    }

private:
    void restore() {
        takeGil([this] { PyEval_RestoreThread(thread_); });
    }

    PyThreadState* thread_ = PyEval_SaveThread();
};

/// The bytes of a contiguous buffer, such as a NumPy array.
class Buffer {
public:
    explicit Buffer(PyObject* object) {
        if (PyObject_GetBuffer(object, &view_, PyBUF_SIMPLE) != 0) throw Raised();
    }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { PyBuffer_Release(&view_); }

    template <typename T>
    std::span<const T> as() const {
        return {static_cast<const T*>(view_.buf), static_cast<std::size_t>(view_.len) / sizeof(T)};
    }

private:
    Py_buffer view_{};
};

// From Python. Text stays valid as long as its object.

void read(PyObject* object, std::int32_t& value);
void read(PyObject* object, std::uint32_t& value);
void read(PyObject* object, std::uint64_t& value);
void read(PyObject* object, double& value);
void read(PyObject* object, float& value);
void read(PyObject* object, gw_door_state& value);
/// None is null.
void read(PyObject* object, const char*& value);
void read(PyObject* object, gw_cell& value);
void read(PyObject* object, gw_point& value);

// To Python.

inline Object toPython(Object object) {
    return object;
}
inline Object toPython(std::signed_integral auto value) {
    return own(PyLong_FromLongLong(value));
}
inline Object toPython(std::unsigned_integral auto value) {
    return own(PyLong_FromUnsignedLongLong(value));
}
inline Object toPython(double value) {
    return own(PyFloat_FromDouble(value));
}
Object toPython(std::string_view text);
Object toPython(gw_point point);

inline Object none() {
    return Object(Py_NewRef(Py_None));
}

Object tupleOf(auto&&... values) {
    return own(PyTuple_Pack(sizeof...(values), toPython(std::forward<decltype(values)>(values)).get()...));
}

template <typename T>
Object listOf(const T* items, std::size_t count, auto convert) {
    Object list = own(PyList_New(static_cast<Py_ssize_t>(count)));
    for (std::size_t i = 0; i < count; ++i)
        PyList_SetItem(list.get(), static_cast<Py_ssize_t>(i), toPython(convert(items[i])).release());
    return list;
}

/// A copy, as a bytearray, so that an array over it can be written to.
template <typename T>
Object bytesOf(const T* items, std::size_t count) {
    return own(PyByteArray_FromStringAndSize(reinterpret_cast<const char*>(items),
                                             static_cast<Py_ssize_t>(count * sizeof(T))));
}

} // namespace gridwright::python
