// Taking parenthesised macro arguments apart, and quoting them.

#ifndef HSTDEV_DETAIL_PREPROCESSOR_HPP
#define HSTDEV_DETAIL_PREPROCESSOR_HPP

#include <hstdev/detail/config.hpp>

// Followed by `(a, b)`, these give `a, b` and nothing.
#define HSTDEV_DETAIL_UNWRAP(...) __VA_ARGS__
#define HSTDEV_DETAIL_DROP(...)

// `yes` if `tokens` start with a parenthesis, `no` otherwise: only then does the probe expand, and
// push the candidates one place to the right. The rescan by UNWRAP splits the new arguments in
// MSVC's traditional preprocessor too.
#define HSTDEV_DETAIL_IF_WRAPPED(tokens, yes, no) \
  HSTDEV_DETAIL_THIRD_OF(HSTDEV_DETAIL_PROBE tokens, yes, no, ~)
#define HSTDEV_DETAIL_PROBE(...) ~, ~
#define HSTDEV_DETAIL_THIRD_OF(...) HSTDEV_DETAIL_UNWRAP(HSTDEV_DETAIL_THIRD(__VA_ARGS__))
#define HSTDEV_DETAIL_THIRD(first, second, third, ...) third

// Of `(a, b) c`, this gives `a, b`.
#define HSTDEV_DETAIL_FIRST_GROUP(tokens) HSTDEV_DETAIL_FIRST_OF(HSTDEV_DETAIL_SPLIT tokens)
#define HSTDEV_DETAIL_SPLIT(...) (__VA_ARGS__),
#define HSTDEV_DETAIL_FIRST_OF(...) HSTDEV_DETAIL_UNWRAP(HSTDEV_DETAIL_FIRST(__VA_ARGS__))
#define HSTDEV_DETAIL_FIRST(first, ...) HSTDEV_DETAIL_OPEN first
#define HSTDEV_DETAIL_OPEN(...) __VA_ARGS__

// The tokens as a string literal, once their macros are expanded.
#define HSTDEV_DETAIL_TEXT(...) HSTDEV_DETAIL_QUOTE(__VA_ARGS__)
#define HSTDEV_DETAIL_QUOTE(...) #__VA_ARGS__

// Stands for tokens that only the other pass compiles. It keeps them in the preprocessed source, or
// a compiler cache would answer an edit of them with the old object.
#if HSTDEV_DETAIL_CACHES_HASH_THIS_PASS
#  define HSTDEV_DETAIL_FOR_THE_OTHER_PASS(...) \
    static_assert(true, HSTDEV_DETAIL_TEXT(__VA_ARGS__));
#else
#  define HSTDEV_DETAIL_FOR_THE_OTHER_PASS(...)
#endif

#endif  // HSTDEV_DETAIL_PREPROCESSOR_HPP
