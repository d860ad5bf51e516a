"""The names that release 0.2 added for build systems, which every later one must have."""

from projects import ProjectTest, installed, setting


class PackageNames(ProjectTest):
    def test_generate_writes_a_depfile(self):
        self.write("a b.plyx", "a : 'a'\n")
        self.write("g.plyx", "%include 'a b.plyx'\nall : a+\n")
        self.plyx("generate", "g.plyx", "-o", "g.cpp", "--depfile", "g.d")
        top = self.dir.resolve()
        self.assertEqual(
            (self.dir / "g.d").read_text().replace("\\\n", "").split(),
            [f"{top}/g.cpp:", f"{top}/g.plyx", f"{top}/a\\", "b.plyx"],
        )

    def test_the_package_has_its_targets_and_options(self):
        self.write("app.cpp", "")
        self.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.22)\nproject(app CXX)\n"
            "find_package(plyx 0.2 REQUIRED COMPONENTS runtime)\n"
            "add_executable(app app.cpp)\ntarget_link_libraries(app plyx::runtime)\n"
            "plyx_generate(TARGET app NAME t SOURCES app.cpp FUNCTION f CHECK_TYPES)\n",
        )
        said = self.configure(".", f"-DCMAKE_PREFIX_PATH={installed()}", "-DPLYX_HOST_BUILD=host")
        self.assertNotIn("Warning", said)
        for option in ("PLYX_RUNTIME_ONLY", "PLYX_UNITY_BUILD"):
            self.assertIn(setting(option), ("ON", "OFF"))
        for name in ("plyx-runtime.pc", "plyx-backtracking.pc"):
            self.assertTrue(list(installed().rglob(name)), name)
