// Annotations that are right as a file stands, and wrong when it is built with -DWRONG.

#ifndef HSTDEV_TESTS_ANNOTATION_HPP
#define HSTDEV_TESTS_ANNOTATION_HPP

#ifdef WRONG
#  define BOTH_UNLESS_WRONG
#  define DEVICE_IF_WRONG __device__
#else
#  define BOTH_UNLESS_WRONG __host__ __device__
#  define DEVICE_IF_WRONG __host__ __device__
#endif

#endif  // HSTDEV_TESTS_ANNOTATION_HPP
