"""The headers, and hstdev's own CMake package, which brings hstdev_audit."""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import copy


class Hstdev(ConanFile):  # type: ignore[misc]
    name = "hstdev"
    description = "Picks a CUDA function's execution space from its argument types"
    license = "MIT"
    topics = ("cuda", "header-only", "static-analysis")
    package_type = "header-library"
    implements = ("auto_header_only",)
    settings = ("os", "arch", "compiler", "build_type")
    exports_sources = ("CMakeLists.txt", "LICENSE", "cmake/*", "include/*", "share/*", "tools/*")
    test_package_folder = "tests/integration/package/conan"

    def set_version(self) -> None:
        header = Path(self.recipe_folder, "include/hstdev/version.hpp").read_text()
        self.version = ".".join(re.findall(r"#define HSTDEV_VERSION_\w+ (\d+)", header))

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables.update(HSTDEV_BUILD_TESTS=False, HSTDEV_BUILD_EXAMPLES=False)
        toolchain.generate()

    def build(self) -> None:
        CMake(self).configure()

    def package(self) -> None:
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder, "licenses"))

    def package_info(self) -> None:
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        self.cpp_info.builddirs = ["share/cmake/hstdev"]
        self.cpp_info.set_property("cmake_find_mode", "none")
