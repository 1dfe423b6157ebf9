// The extension module gclust._core, which converts between Python objects and the values of src/bindings.
// It uses only CPython's stable ABI and the buffer protocol, so one binary serves all CPython and numpy versions.
#include <Python.h>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "bindings/call.hpp"

using namespace gclust::bindings;

namespace {

/// Thrown when Python's error indicator is set.
struct PythonError {};

struct ReferenceDeleter {
    void operator()(PyObject* object) const { Py_DecRef(object); }
};
using Object = std::unique_ptr<PyObject, ReferenceDeleter>;

/// Takes ownership of a new reference, which is null after an error.
Object adopt_reference(PyObject* object) {
    if (object == nullptr) throw PythonError();
    return Object(object);
}

/// Returns `function()` as a new reference, and converts C++ exceptions to Python's.
template <class Function>
PyObject* translate_exceptions(const Function& function) noexcept {
    try {
        return function().release();
    } catch (const PythonError&) {
        return nullptr;
    } catch (const std::bad_alloc&) {
        return PyErr_NoMemory();
    } catch (const std::exception& error) {
        PyErr_SetString(PyExc_RuntimeError, error.what());
        return nullptr;
    }
}

/// Calls `function` with the global interpreter lock released.
template <class Function>
auto call_without_gil(const Function& function) {
    const std::unique_ptr<PyThreadState, decltype(&PyEval_RestoreThread)> state(PyEval_SaveThread(),
                                                                                PyEval_RestoreThread);
    return function();
}

/// A Python object that owns a C++ object.
template <class Content>
struct Wrapper {
    PyObject header;
    Content* content;

    static Content& get_content(PyObject* self) { return *reinterpret_cast<Wrapper*>(self)->content; }

    static Object create_instance(PyTypeObject* type, std::unique_ptr<Content> owned) {
        Object self = adopt_reference(PyType_GenericAlloc(type, 0));
        reinterpret_cast<Wrapper*>(self.get())->content = owned.release();
        return self;
    }

    static void destroy_instance(PyObject* self) {
        const Object type(reinterpret_cast<PyObject*>(Py_TYPE(self)));
        delete &get_content(self);
        PyObject_Free(self);
    }
};

/// File names need not be UTF-8.
constexpr const char* encoding_error_handler = "surrogateescape";

std::string to_text(PyObject* text) {
    const Object bytes = adopt_reference(PyUnicode_AsEncodedString(text, "utf-8", encoding_error_handler));
    return {PyBytes_AsString(bytes.get()), static_cast<std::size_t>(PyBytes_Size(bytes.get()))};
}

/// By the format characters of the struct module, whose sizes depend on the platform.
template <class Element>
bool has_element_type(const Py_buffer& buffer) {
    const std::string_view formats = !std::is_integral_v<Element> ? "fd"
                                     : std::is_signed_v<Element>  ? "bhilq"
                                                                  : "BHILQ";
    return buffer.itemsize == sizeof(Element) && formats.contains(std::string_view(buffer.format).back());
}

template <class... Element>
Array::Pointer get_data_pointer(const Py_buffer& buffer, std::variant<const Element*...> first) {
    const bool is_supported =
        ((has_element_type<Element>(buffer) && (first = static_cast<const Element*>(buffer.buf), true)) || ...);
    if (is_supported && (buffer.ndim == 1 || buffer.ndim == 2)) return first;
    PyErr_SetString(PyExc_TypeError, "expected a numeric vector or matrix");
    throw PythonError();
}

/// The result is valid for as long as `array` is referenced.
Array borrow_array(PyObject* array) {
    Py_buffer buffer;
    if (PyObject_GetBuffer(array, &buffer, PyBUF_RECORDS_RO) != 0) throw PythonError();
    const std::unique_ptr<Py_buffer, decltype(&PyBuffer_Release)> guard(&buffer, PyBuffer_Release);
    const bool is_matrix = buffer.ndim == 2;
    return {get_data_pointer(buffer, Array::Pointer()), static_cast<std::size_t>(buffer.shape[0]),
            is_matrix ? static_cast<std::size_t>(buffer.shape[1]) : 1, buffer.strides[0] / buffer.itemsize,
            is_matrix ? buffer.strides[1] / buffer.itemsize : 0};
}

/// A list holds strings. A tuple holds (name, value) pairs, and is a record whose names may repeat.
Value to_value(std::string name, PyObject* object) {
    Value value{std::move(name)};
    if (PyBool_Check(object)) {
        value.content = object == Py_True;
    } else if (PyFloat_Check(object)) {
        value.content = PyFloat_AsDouble(object);
    } else if (PyUnicode_Check(object)) {
        value.content = Texts{to_text(object)};
    } else if (PyList_Check(object)) {
        Texts& texts = value.content.emplace<Texts>();
        for (Py_ssize_t i = 0; i < PyList_Size(object); ++i) texts.push_back(to_text(PyList_GetItem(object, i)));
    } else if (PyObject_CheckBuffer(object) != 0) {
        value.content = borrow_array(object);
    } else if (object != Py_None) {
        Value::Members& members = value.content.emplace<Value::Members>();
        const Object pairs = adopt_reference(PyDict_Check(object) ? PyDict_Items(object) : PySequence_List(object));
        for (Py_ssize_t i = 0; i < PyList_Size(pairs.get()); ++i) {
            PyObject *key = nullptr, *member = nullptr;
            if (PyArg_ParseTuple(PyList_GetItem(pairs.get(), i), "UO", &key, &member) == 0) throw PythonError();
            members.push_back(to_value(to_text(key), member));
        }
    }
    return value;
}

/// Memory that a numpy array keeps alive.
struct ResultBuffer {
    std::shared_ptr<const void> owner;
    std::span<std::byte> bytes;
};

/// Set when the module is imported.
PyTypeObject* result_buffer_type = nullptr;

int export_buffer(PyObject* self, Py_buffer* view, int flags) {
    const std::span<std::byte> bytes = Wrapper<ResultBuffer>::get_content(self).bytes;
    return PyBuffer_FillInfo(view, self, bytes.data(), std::ssize(bytes), 0, flags);
}

template <class Number>
Object to_array(std::shared_ptr<const void> owner, std::span<Number> numbers, const char* dtype) {
    const Object numpy = adopt_reference(PyImport_ImportModule("numpy"));
    if (numbers.empty()) return adopt_reference(PyObject_CallMethod(numpy.get(), "empty", "is", 0, dtype));
    const Object buffer = Wrapper<ResultBuffer>::create_instance(
        result_buffer_type, std::make_unique<ResultBuffer>(std::move(owner), std::as_writable_bytes(numbers)));
    return adopt_reference(PyObject_CallMethod(numpy.get(), "frombuffer", "Os", buffer.get(), dtype));
}

template <class Number>
Object to_array(std::vector<Number> numbers, const char* dtype) {
    const auto owner = std::make_shared<std::vector<Number>>(std::move(numbers));
    return to_array<Number>(owner, *owner, dtype);
}

template <class Range, class Convert>
Object to_list(Range& items, const Convert& convert_item) {
    Object list = adopt_reference(PyList_New(std::ssize(items)));
    for (Py_ssize_t i = 0; auto& item : items) PyList_SetItem(list.get(), i++, convert_item(item).release());
    return list;
}

Object make_none() { return Object(Py_NewRef(Py_None)); }

/// A record becomes a list of (name, value) pairs.
struct ToPython {
    Object operator()(ResultValue::Members& members) const {
        return to_list(members, [&](ResultValue& member) {
            return adopt_reference(
                PyTuple_Pack(2, (*this)(member.name).get(), std::visit(*this, member.content).get()));
        });
    }
    Object operator()(const std::string& text) const {
        return adopt_reference(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), encoding_error_handler));
    }
    Object operator()(const ResultValue::Bytes& bytes) const {
        return adopt_reference(PyBytes_FromStringAndSize(bytes.bytes.data(), std::ssize(bytes.bytes)));
    }
    Object operator()(const ResultValue::NullableTexts& texts) const {
        return to_list(texts, [&](const auto& text) { return text ? (*this)(*text) : make_none(); });
    }
    Object operator()(const std::vector<bool>& flags) const {
        return to_array<std::uint8_t>({flags.begin(), flags.end()}, "bool");
    }
    Object operator()(const std::vector<int>& numbers) const {
        return to_array<std::int64_t>({numbers.begin(), numbers.end()}, "int64");
    }
    Object operator()(std::vector<double>& numbers) const { return to_array(std::move(numbers), "float64"); }
    Object operator()(gclust::Matrix& matrix) const {
        const Object flat = to_array(matrix.get_owner(), matrix.values(), "float64");
        return adopt_reference(PyObject_CallMethod(flat.get(), "reshape", "nn",
                                                   static_cast<Py_ssize_t>(matrix.get_row_count()),
                                                   static_cast<Py_ssize_t>(matrix.get_column_count())));
    }
};

/// `arguments` outlives `call`, which borrows its arrays.
struct PythonCall {
    Object arguments;
    Call call;

    PythonCall(const std::string& command, PyObject* given)
        : arguments(Py_NewRef(given)), call(command, "gclust." + command, to_value("", given)) {}
};

Call& get_call(PyObject* self) { return Wrapper<PythonCall>::get_content(self).call; }

PyObject* start_call(PyTypeObject* type, PyObject* positional, PyObject* /*keywords*/) {
    const char* command = nullptr;
    PyObject* arguments = nullptr;
    if (PyArg_ParseTuple(positional, "sO!", &command, &PyDict_Type, &arguments) == 0) return nullptr;
    return translate_exceptions(
        [&] { return Wrapper<PythonCall>::create_instance(type, std::make_unique<PythonCall>(command, arguments)); });
}

PyObject* wait_for_call(PyObject* self, PyObject* /*unused*/) {
    return translate_exceptions(
        [&] { return Object(PyBool_FromLong(call_without_gil([&] { return get_call(self).wait(); }) ? 1 : 0)); });
}

PyObject* stop_call(PyObject* self, PyObject* /*unused*/) {
    return translate_exceptions([&] {
        call_without_gil([&] { get_call(self).stop(); });
        return make_none();
    });
}

template <ResultValue (Call::*take)()>
PyObject* take_result_value(PyObject* self, PyObject* /*unused*/) {
    return translate_exceptions([&] {
        ResultValue result = (get_call(self).*take)();
        return std::visit(ToPython(), result.content);
    });
}

PyObject* get_version_text(PyObject* /*module*/, PyObject* /*unused*/) {
    return translate_exceptions([] { return ToPython()(get_version()); });
}

PyObject* get_argument_kinds_text(PyObject* /*module*/, PyObject* command) {
    return translate_exceptions([&] { return ToPython()(get_argument_kinds(to_text(command))); });
}

template <class Content>
Object create_type(const char* name, std::vector<PyType_Slot> slots, unsigned flags) {
    slots.push_back({Py_tp_dealloc, reinterpret_cast<void*>(Wrapper<Content>::destroy_instance)});
    slots.emplace_back();
    PyType_Spec specification{name, sizeof(Wrapper<Content>), 0, flags, slots.data()};
    return adopt_reference(PyType_FromSpec(&specification));
}

Object create_module() {
    static PyMethodDef functions[] = {{"version", get_version_text, METH_NOARGS, nullptr},
                                      {"get_argument_kinds", get_argument_kinds_text, METH_O, nullptr},
                                      {}};
    static PyMethodDef methods[] = {{"wait", wait_for_call, METH_NOARGS, nullptr},
                                    {"stop", stop_call, METH_NOARGS, nullptr},
                                    {"take_messages", take_result_value<&Call::take_messages>, METH_NOARGS, nullptr},
                                    {"take_result", take_result_value<&Call::take_result>, METH_NOARGS, nullptr},
                                    {}};
    static PyModuleDef definition{
        PyModuleDef_HEAD_INIT, "gclust._core", nullptr, -1, functions, nullptr, nullptr, nullptr, nullptr};

    Object extension = adopt_reference(PyModule_Create(&definition));
    const Object call_type = create_type<PythonCall>(
        "gclust._core.Call", {{Py_tp_new, reinterpret_cast<void*>(start_call)}, {Py_tp_methods, methods}}, 0);
    if (PyModule_AddObjectRef(extension.get(), "Call", call_type.get()) != 0) throw PythonError();
    Object buffer_type = create_type<ResultBuffer>("gclust._core.ResultBuffer",
                                                   {{Py_bf_getbuffer, reinterpret_cast<void*>(export_buffer)}},
                                                   Py_TPFLAGS_DISALLOW_INSTANTIATION);
    result_buffer_type = reinterpret_cast<PyTypeObject*>(buffer_type.release());
    return extension;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-reserved-identifier): CPython derives this name from the module's.
PyMODINIT_FUNC PyInit__core() { return translate_exceptions(create_module); }
