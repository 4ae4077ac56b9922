#include "method.h"

// NOLINTNEXTLINE(readability-identifier-naming): Python looks for this name.
PyMODINIT_FUNC PyInit__native() {
    using namespace gridwright::python;
    static std::vector<PyMethodDef> methods = [] {
        std::vector<PyMethodDef> all{method<gw_version>("version")};
        for (const auto& part : {searchMethods(), chartMethods(), simulationMethods()})
            all.insert(all.end(), part.begin(), part.end());
        all.emplace_back();
        return all;
    }();
    static PyModuleDef definition{PyModuleDef_HEAD_INIT, "gridwright._native", nullptr, 0, methods.data()};
    return PyModuleDef_Init(&definition);
}
