// The package's shared object: R's values to the bindings' and back.
#include <algorithm>
#include <cmath>
#include <cpp11/declarations.hpp>

#include "bindings/call.hpp"

using namespace gclust::bindings;

namespace {

Texts to_texts(SEXP strings) {
    Texts texts(Rf_xlength(strings));
    for (R_xlen_t i = 0; i < std::ssize(texts); ++i) {
        SEXP text = cpp11::safe[STRING_ELT](strings, i);
        if (text != NA_STRING) texts[i] = cpp11::safe[Rf_translateCharUTF8](text);
    }
    return texts;
}

Array borrow_array(SEXP numbers) {
    const void* const first = cpp11::safe[DATAPTR_RO](numbers);
    const bool is_matrix = Rf_isMatrix(numbers) != 0;
    const R_xlen_t rows = is_matrix ? Rf_nrows(numbers) : Rf_xlength(numbers);
    return {TYPEOF(numbers) == REALSXP ? Array::Pointer(static_cast<const double*>(first))
                                       : Array::Pointer(static_cast<const int*>(first)),
            static_cast<std::size_t>(rows), is_matrix ? static_cast<std::size_t>(Rf_ncols(numbers)) : 1, 1, rows};
}

Value to_value(std::string name, SEXP given) {
    Value value{std::move(name)};
    if (TYPEOF(given) == LGLSXP && Rf_xlength(given) == 1 && LOGICAL_ELT(given, 0) != NA_LOGICAL) {
        value.content = LOGICAL_ELT(given, 0) != 0;
    } else if (TYPEOF(given) == REALSXP || TYPEOF(given) == INTSXP) {
        value.content = borrow_array(given);
    } else if (TYPEOF(given) == STRSXP) {
        value.content = to_texts(given);
    } else if (given != R_NilValue) {
        // Anything but a list becomes an empty record, which no argument takes.
        Value::Members& members = value.content.emplace<Value::Members>();
        if (TYPEOF(given) != VECSXP) return value;
        Texts names = to_texts(Rf_getAttrib(given, R_NamesSymbol));
        names.resize(Rf_xlength(given));
        for (R_xlen_t i = 0; i < std::ssize(names); ++i) members.push_back(to_value(names[i], VECTOR_ELT(given, i)));
    }
    return value;
}

cpp11::sexp allocate_vector(SEXPTYPE type, std::size_t length) {
    return cpp11::safe[Rf_allocVector](type, static_cast<R_xlen_t>(length));
}

SEXP to_char(const std::string& text) {
    return cpp11::safe[Rf_mkCharLenCE](text.data(), static_cast<int>(text.size()), CE_UTF8);
}

double replace_nan_with_na(double number) { return std::isnan(number) ? NA_REAL : number; }

struct ToR {
    cpp11::sexp operator()(const ResultValue::Members& members) const {
        cpp11::sexp list = allocate_vector(VECSXP, members.size());
        const cpp11::sexp names = allocate_vector(STRSXP, members.size());
        for (R_xlen_t i = 0; i < std::ssize(members); ++i) {
            SET_STRING_ELT(names, i, to_char(members[i].name));
            SET_VECTOR_ELT(list, i, std::visit(*this, members[i].content));
        }
        cpp11::safe[Rf_setAttrib](list, R_NamesSymbol, names);
        return list;
    }
    cpp11::sexp operator()(const std::string& text) const { return (*this)(ResultValue::NullableTexts{text}); }
    cpp11::sexp operator()(const ResultValue::Bytes& bytes) const {
        cpp11::sexp vector = allocate_vector(RAWSXP, bytes.bytes.size());
        std::ranges::copy(bytes.bytes, RAW(vector));
        return vector;
    }
    cpp11::sexp operator()(const ResultValue::NullableTexts& words) const {
        cpp11::sexp vector = allocate_vector(STRSXP, words.size());
        for (R_xlen_t i = 0; const auto& word : words) SET_STRING_ELT(vector, i++, word ? to_char(*word) : NA_STRING);
        return vector;
    }
    cpp11::sexp operator()(const std::vector<double>& numbers) const {
        cpp11::sexp vector = allocate_vector(REALSXP, numbers.size());
        std::ranges::transform(numbers, REAL(vector), replace_nan_with_na);
        return vector;
    }
    template <std::integral Whole>
    cpp11::sexp operator()(const std::vector<Whole>& numbers) const {
        cpp11::sexp vector = allocate_vector(std::is_same_v<Whole, bool> ? LGLSXP : INTSXP, numbers.size());
        std::copy(numbers.begin(), numbers.end(), INTEGER(vector));
        return vector;
    }
    /// R stores by column, so it gets the transpose.
    cpp11::sexp operator()(const gclust::Matrix& matrix) const {
        cpp11::sexp transposed = cpp11::safe[Rf_allocMatrix](REALSXP, static_cast<int>(matrix.get_column_count()),
                                                             static_cast<int>(matrix.get_row_count()));
        std::ranges::transform(matrix.values(), REAL(transposed), replace_nan_with_na);
        return transposed;
    }
};

Call& get_call(SEXP pointer) { return *cpp11::external_pointer<Call>(pointer); }

SEXP start_call(SEXP command, SEXP arguments) {
    BEGIN_CPP11
    const std::string name = to_texts(command).at(0);
    const cpp11::external_pointer<Call> pointer(new Call(name, "gclust::" + name, to_value("", arguments)));
    // The arguments outlive the run that borrows their arrays.
    R_SetExternalPtrProtected(pointer, arguments);
    return pointer;
    END_CPP11
}

SEXP has_ended(SEXP pointer) {
    BEGIN_CPP11
    const bool ended = get_call(pointer).wait();
    cpp11::check_user_interrupt();
    return cpp11::as_sexp(ended);
    END_CPP11
}

template <ResultValue (Call::*take)()>
SEXP take_result_value(SEXP pointer) {
    BEGIN_CPP11
    return std::visit(ToR(), (get_call(pointer).*take)().content);
    END_CPP11
}

SEXP stop_call(SEXP pointer) {
    BEGIN_CPP11
    get_call(pointer).stop();
    R_SetExternalPtrProtected(pointer, R_NilValue);
    END_CPP11
}

SEXP get_kinds(SEXP command) {
    BEGIN_CPP11
    return ToR()(get_argument_kinds(to_texts(command).at(0)));
    END_CPP11
}

template <class... Arguments>
R_CallMethodDef make_routine(const char* name, SEXP (*function)(Arguments...)) {
    // By way of this type, GCC takes the cast as meant.
    return {name, reinterpret_cast<DL_FUNC>(reinterpret_cast<void (*)()>(function)), sizeof...(Arguments)};
}

}  // namespace

extern "C" [[gnu::visibility("default")]] void R_init_gclust(DllInfo* library) {
    static const R_CallMethodDef routines[] = {make_routine("start", start_call),
                                               make_routine("has_ended", has_ended),
                                               make_routine("take_messages", take_result_value<&Call::take_messages>),
                                               make_routine("take_result", take_result_value<&Call::take_result>),
                                               make_routine("stop", stop_call),
                                               make_routine("get_argument_kinds", get_kinds),
                                               {}};
    R_registerRoutines(library, nullptr, routines, nullptr, nullptr);
    R_useDynamicSymbols(library, FALSE);
    R_forceSymbols(library, TRUE);
}
