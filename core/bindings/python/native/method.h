// Makes a C or C++ function callable from Python, by the types of its parameters.
#pragma once

#include "handles.h"

#include <tuple>
#include <vector>

namespace gridwright::python {

template <typename T>
struct Value {
    explicit Value(PyObject* object) { read(object, value); }
    operator T() const { return value; }
    T value{};
};

/// What holds an argument during the call. A parameter that is a reference, or a `PyObject*`, holds itself.
template <typename T>
struct Argument {
    using Type = Value<T>;
};
template <Handle T>
struct Argument<T> {
    using Type = Claim<T>;
};
template <typename T>
struct Argument<const T&> {
    using Type = T;
};
template <>
struct Argument<PyObject*> {
    using Type = PyObject*;
};

template <typename Result, typename... Parameters>
Object invoke(Result (*function)(Parameters...), std::span<PyObject* const> objects) {
    if (objects.size() != sizeof...(Parameters)) fail(PyExc_TypeError, "wrong number of arguments");
    const auto arguments = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::tuple<typename Argument<Parameters>::Type...>(objects[Index]...);
    }(std::index_sequence_for<Parameters...>());
    if constexpr (std::same_as<Result, gw_status>) {
        check(std::apply(function, arguments));
        return none();
    } else {
        return toPython(std::apply(function, arguments));
    }
}

/// A function that gives a `gw_status` gives None in Python, or raises.
template <auto Function>
PyMethodDef method(const char* name) {
    const auto call = +[](PyObject* /*module*/, PyObject* const* objects, Py_ssize_t count) -> PyObject* {
        try {
            return invoke(Function, {objects, static_cast<std::size_t>(count)}).release();
        } catch (const Raised&) {
            return nullptr;
        } catch (const std::bad_alloc&) {
            return PyErr_NoMemory();
        } catch (const std::exception& error) {
            return PyErr_Format(PyExc_RuntimeError, "%s", error.what());
        }
    };
    return {name, reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(call)), METH_FASTCALL, nullptr};
}

/// Calls the library while other threads run Python.
void checkWithoutGil(auto call) {
    check([&] {
        const WithoutGil released;
        return call();
    }());
}

// The functions of gridwright/_native.pyi.
std::vector<PyMethodDef> searchMethods();
std::vector<PyMethodDef> chartMethods();
std::vector<PyMethodDef> simulationMethods();

} // namespace gridwright::python
