"""The recipe for Conan 2: `conan create .` makes the package plyx."""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout


class Plyx(ConanFile):
    name = "plyx"
    description = "A C++20 lexer and parser generator in the style of PLY"
    package_type = "library"
    settings = ("os", "arch", "compiler", "build_type")
    options = {"shared": [True, False], "runtime_only": [True, False]}  # noqa: RUF012
    default_options = {"shared": False, "runtime_only": False}  # noqa: RUF012
    exports_sources = ("CMakeLists.txt", "cmake/*", "include/*", "src/*")

    def set_version(self) -> None:
        project = Path(self.recipe_folder, "CMakeLists.txt").read_text()
        self.version = re.findall(r"project\(plyx VERSION (\S+)", project)[0]

    def requirements(self) -> None:
        # Only plyx's own sources include these, so its users never see them.
        headers = ["taocpp-pegtl/[>=3.2 <4]", "xxhash/[>=0.8]", "fast_float/[>=3.9]"]
        if not self.options.runtime_only:
            headers += ["cli11/[>=2.1]", "fmt/[>=9]", "nlohmann_json/[>=3.11]"]
            self.requires("boost/[>=1.74]", transitive_headers=True, transitive_libs=True)
            self.requires("icu/[>=72]", transitive_headers=True, transitive_libs=True)
        for library in headers:
            self.requires(library, visible=False)

    def configure(self) -> None:
        self.options["fmt"].header_only = True

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self, build_folder="build-conan")

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.user_presets_path = False
        toolchain.cache_variables["PLYX_RUNTIME_ONLY"] = bool(self.options.runtime_only)
        toolchain.cache_variables["PLYX_BUILD_TESTS"] = False
        toolchain.cache_variables["PLYX_BUILD_EXAMPLES"] = False
        toolchain.generate()
        CMakeDeps(self).generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        # The package's own CMake files have its components and `plyx_generate`.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["lib/cmake/plyx"]
