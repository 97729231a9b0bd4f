// The C library, POSIX, and what libstdc++ does not define in its headers.

#include "flow/known/known_functions.hpp"

namespace hstdev::audit {

std::span<const known_function> host_library_functions() {
  using enum argument;
  using enum returns;
  static const std::vector<known_function> rows{
      {"malloc aligned_alloc memalign valloc pvalloc alloca alloca_with_align mmap{,64} new",
       {},
       host_memory},
      {"calloc", {}, zeroed_memory},
      {"realloc", {frees}, moved_memory},
      {"strdup strndup", {reads}, host_memory},
      {"posix_memalign", {new_host}},
      {"free delete", {frees}},

      {"memcpy memmove __mem{cpy,move}_chk", {target, source, bytes}, first_argument},
      {"memset __memset_chk", {target, filler, bytes}, first_argument},
      {"bzero explicit_bzero", {writes, bytes}},
      {"str{,n}{cpy,cat} __str{,n}{cpy,cat}_chk", {writes, reads}, first_argument},
      {"stp{,n}cpy", {writes, reads}, anything},
      {"memcmp str{,n}{,case}cmp strcoll", {reads, reads}, anything},
      {"str{,n}len puts perror remove unlink system mkdir access", {reads}},
      {"ato{i,l,ll,f} getenv", {reads}, anything},
      {"strto{l,ll,ul,ull,f,d,ld}", {reads, sets}, anything},
      {"memchr str{,r}chr strstr strpbrk", {reads}, anything},
      {"str{,c}spn", {reads, reads}},
      {"qsort", {writes, _, _, escapes}},

      {"printf", {format}},
      {"fprintf dprintf __printf_chk", {_, format}},
      {"__fprintf_chk", {_, _, format}},
      {"sprintf", {writes, format}},
      {"snprintf", {writes, _, format}},
      {"__sprintf_chk", {writes, _, _, format}},
      {"__snprintf_chk", {writes, _, _, _, format}},
      {"scanf", {reads, outputs}},
      {"fscanf", {_, reads, outputs}},
      {"sscanf", {reads, reads, outputs}},
      {"fopen{,64} rename", {reads, reads}},
      {"open{,64} fputs{,_unlocked} fwrite{,_unlocked}", {reads}},
      {"fread{,_unlocked} fgets __fread_chk __fgets_chk", {writes}},
      {"read pread{,64} __read_chk", {_, writes}},
      {"write pwrite{,64}", {_, reads}},
      {"stat{,64}", {reads, writes}},
      {"fclose close fflush fseek ftell rewind feof ferror fgetc getc getchar fputc putc putchar "
       "munmap strerror sleep usleep exit _exit abort __assert_fail __errno_location"},

      {"time gettimeofday", {writes}},
      {"clock_gettime", {_, writes}},
      {"clock difftime {,s}rand {,s}random {d,l,m,s}rand48 {,l,ll}abs to{upper,lower}"},
      {"{sqrt,cbrt,pow,hypot,exp,exp2,expm1,log,log2,log10,log1p,erf,erfc,tgamma,lgamma}{,f,l} "
       "{,a}{sin,cos,tan}{,h}{,f,l} {atan2,fabs,fmod,fmin,fmax,fma,copysign,ldexp}{,f,l} "
       "{floor,ceil,trunc,round,lround,llround,rint,lrint,nearbyint,nextafter}{,f,l}"},
      {"{frexp,modf}{,f,l}", {_, sets}},
      {"omp_get_{wtime,max_threads,num_threads,num_procs,thread_num} omp_set_num_threads"},

      // The compilers' own.
      {"expect assume_aligned", {}, first_argument},
      {"constant_p is_constant_evaluated {,dynamic_}object_size unreachable trap "
       "stack_{save,restore} "
       "__cxa_guard_{acquire,release,abort}"},
      {"__cxa_atexit atexit", {exit_handler}},
      {"__atomic_load_{1,2,4,8}", {reads}, content},
      {"__atomic_{store,exchange,add_fetch,sub_fetch}_{1,2,4,8} "
       "__atomic_fetch_{add,sub,and,or}_{1,2,4,8}",
       {updates}},

      // Streams keep no pointer that they are given.
      {"std::{ostream::write,__ostream_insert,operator<<}", {_, reads}},
      {"std::istream::{read,readsome,getline} std::{getline,operator>>}", {_, writes}},
      {"std::istream::operator>>", {_, sets}},
      {"std::ostream::{operator<<,_M_insert,flush,put} std::{endl,flush}"},
      {"std::basic_{i,o,}fstream::* std::basic_{i,o,}stringstream::* std::basic_filebuf::* "
       "std::basic_ios::* std::ios_base::* std::ios_base::Init::* std::allocator::{,~}allocator "
       "std::chrono::{system,steady}_clock::now std::chrono::_V2::{system,steady}_clock::now"},
  };
  return rows;
}

std::span<const known_function> device_functions() {
  using enum argument;
  using enum returns;
  static const std::vector<known_function> rows{
      {"memcpy memmove", {target, source, bytes}, first_argument},
      {"printf vprintf __assertfail __assert_fail", {}, anything},
      {"__nv_cvta_generic_to_global_impl", {}, first_argument},
      {"__{i,u,f,d,ll,ull,us}Atomic{Add,Exch,Min,Max,Inc,Dec,And,Or,Xor,CAS}{,_block,_system}",
       {updates}},
      // What loads and stores the fragments of the tensor cores.
      {"__{hmma,imma,mma_bf16}_{m16n16k16,m32n8k16,m8n32k16}_ld_{a,b,c}{,_f16,_f32,_s8,_u8} "
       "__mma_tf32_m16n16k8_ld_{a,b,c} __dmma_m8n8k4_ld_{a,b,c}",
       {writes, reads}},
      {"__{hmma,imma}_{m16n16k16,m32n8k16,m8n32k16}_st_c_{f16,f32,i32} __mma_m16n16k8_st_c_f32 "
       "__dmma_m8n8k4_st_c_f64",
       {writes, reads}},
  };
  return rows;
}

}  // namespace hstdev::audit
