// Device memory in the functions of the host's C and C++ libraries.

#include <array>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <string>

#include "cases.hpp"

#ifdef FAULTS
// error: cu:@strlen@: error: host code reads device memory
// error: cu:@strcpy@: error: host code writes device memory
// error: cu:@printf@: error: host code reads device memory
// error: cu:@scanf@: error: host code writes device memory
// error: cu:@fwrite@: error: host code reads device memory
// error: cu:@fread@: error: host code writes device memory
// error: cu:@string@: error: host code reads device memory
// error: cu:@stream@: error: host code reads device memory
// error: cu:@file@: error: host code writes device memory
#endif

char* text() {
  using letters = std::array<char, 4>;
  return EITHER(reinterpret_cast<char*>(on_device(letters{"7"})), strdup("7"));
}

bool measured() { return std::strlen(text()) == 1; }  // strlen

bool overwritten() { return stpncpy(text(), "8", 2) != nullptr; }  // strcpy

bool printed() { return std::printf("%d%% %5.1f %-3s\n", 1, 2.0, text()) > 0; }  // printf

bool printed_as_an_address() { return std::printf("%p %s\n", static_cast<void*>(text()), "") > 0; }

bool scanned() { return std::sscanf("8", "%1s", text()) == 1; }  // scanf

bool written() { return std::fwrite(text(), 1, 1, stdout) == 1; }  // fwrite

bool read_back() {
  std::FILE* file = std::fopen("/dev/zero", "r");
  return std::fread(text(), 1, 1, file) == 1;  // fread
}

bool as_a_string() { return std::string(text()) == "7"; }  // string

bool streamed() {
  std::ostringstream stream;
  stream << text();  // stream
  return stream.good();
}

bool from_a_file() {
  std::ifstream file("/dev/zero");
  file.read(text(), 1);  // file
  return file.good();
}

int main() {
  return run_cases({measured, overwritten, printed, printed_as_an_address, scanned, written,
                    read_back, as_a_string, streamed, from_a_file});
}
