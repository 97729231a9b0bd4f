// glm's vectors, matrices and quaternions on both sides.

// glm asks this header for the version.
#include <cuda.h>

// glm 0.9.9 annotates its defaulted members, which nvcc warns about.
#ifdef __NVCC__
#  pragma nv_diagnostic push
#  pragma nv_diag_suppress 20012
#endif
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#ifdef __NVCC__
#  pragma nv_diagnostic pop
#endif

__host__ __device__ inline glm::vec3 shade(glm::vec3 normal, glm::vec3 light) {
  const glm::mat4 turn = glm::rotate(glm::mat4(1.0F), 0.5F, normal);
  const glm::vec3 turned(glm::inverse(turn) * glm::vec4(light, 0.0F));
  return glm::angleAxis(0.5F, normal) *
         glm::clamp(glm::reflect(glm::normalize(turned), normal), 0.0F, 1.0F);
}

__global__ void kernel(glm::vec3* colours) { colours[0] = shade(colours[1], colours[2]); }

glm::vec3 on_host(glm::vec3 normal) { return shade(normal, normal); }
