// Taking parenthesised macro arguments apart.

#ifndef HSTDEV_DETAIL_PREPROCESSOR_HPP
#define HSTDEV_DETAIL_PREPROCESSOR_HPP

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

#endif  // HSTDEV_DETAIL_PREPROCESSOR_HPP
