#include "objects.h"

#include <cstring>

namespace gridwright::python {
namespace {

template <typename T>
void readInteger(PyObject* object, T& value) {
    int overflow = 0;
    const long long number = PyLong_AsLongLongAndOverflow(object, &overflow);
    if (number == -1 && PyErr_Occurred()) throw Raised();
    if (overflow != 0 || !std::in_range<T>(number)) {
        PyErr_Format(errorClass("ArgumentError").get(), "%S is out of range", object);
        throw Raised();
    }
    value = static_cast<T>(number);
}

void readPair(PyObject* object, auto& pair) {
    if (!PySequence_Check(object) || PySequence_Size(object) != 2) {
        PyErr_Clear();
        PyErr_Format(PyExc_TypeError, "expected a pair (x, y), and got %.80R", object);
        throw Raised();
    }
    read(own(PySequence_GetItem(object, 0)).get(), pair.x);
    read(own(PySequence_GetItem(object, 1)).get(), pair.y);
}

} // namespace

Object errorClass(const char* name) {
    return own(PyObject_GetAttrString(own(PyImport_ImportModule("gridwright._errors")).get(), name));
}

void fail(PyObject* type, const char* message) {
    PyErr_SetObject(type, toPython(message).get());
    throw Raised();
}

void fail(gw_status status, const char* message) {
    if (status == GW_NO_MEMORY) fail(PyExc_MemoryError, message);
    const Object text = toPython(message); // The import may run code that calls the library, and loses the message.
    const char* name = status == GW_BAD_ARGUMENT ? "ArgumentError"
                       : status == GW_BAD_DATA   ? "DataError"
                       : status == GW_BUSY       ? "BusyError"
                                                 : "GridwrightError";
    PyErr_SetObject(errorClass(name).get(), text.get());
    throw Raised();
}

void read(PyObject* object, std::int32_t& value) {
    readInteger(object, value);
}

void read(PyObject* object, std::uint32_t& value) {
    readInteger(object, value);
}

void read(PyObject* object, std::uint64_t& value) {
    readInteger(object, value);
}

void read(PyObject* object, double& value) {
    value = PyFloat_AsDouble(object);
    if (value == -1 && PyErr_Occurred()) throw Raised();
}

void read(PyObject* object, float& value) {
    double number = 0;
    read(object, number);
    value = static_cast<float>(number);
}

void read(PyObject* object, gw_door_state& value) {
    std::uint32_t number = 0;
    read(object, number);
    if (number > GW_DOOR_LOCKED) fail(GW_BAD_ARGUMENT, "that is no state of a door");
    value = static_cast<gw_door_state>(number);
}

void read(PyObject* object, const char*& value) {
    value = nullptr;
    if (object == Py_None) return;
    if (!PyUnicode_Check(object)) {
        PyErr_Format(PyExc_TypeError, "expected a str, and got %.80R", object);
        throw Raised();
    }
    Py_ssize_t size = 0;
    value = PyUnicode_AsUTF8AndSize(object, &size);
    if (!value) throw Raised();
    if (std::cmp_not_equal(std::strlen(value), size)) fail(GW_BAD_ARGUMENT, "text cannot hold a null character");
}

void read(PyObject* object, gw_cell& value) {
    readPair(object, value);
}

void read(PyObject* object, gw_point& value) {
    readPair(object, value);
}

Object toPython(std::string_view text) {
    return own(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

Object toPython(gw_point point) {
    return tupleOf(point.x, point.y);
}

} // namespace gridwright::python
