#ifndef AREA_HPP
#define AREA_HPP

struct tile {
  float side;
  // Take the annotations off, and the audit fails the build. nvcc alone would drop the call.
  __host__ __device__ float area() const { return side * side; }
};

template <class Shape>
__host__ __device__ float area_of(const Shape& shape) {
  return shape.area();
}

#endif  // AREA_HPP
