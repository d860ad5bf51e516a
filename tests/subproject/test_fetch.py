"""plyx as a part of another project. This compiles the whole library again, unoptimized."""

import shutil

from projects import ConsumerTest, setting
from support import ROOT, needs


class FetchTest(ConsumerTest):
    @needs("git", "pkg-config")
    def test_embed_fetches_plyx_and_installs_it_as_a_shared_library(self):
        for folder in ("include", "src", "cmake"):
            shutil.copytree(ROOT / folder, self.dir / "plyx" / folder)
        shutil.copy(ROOT / "CMakeLists.txt", self.dir / "plyx")
        git = ["git", "-C", "plyx", "-c", "user.name=test", "-c", "user.email=test@example.org"]
        self.call(*git, "init", "-b", "main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "-m", "Add plyx")

        self.check_embed(
            f"-DPLYX_GIT_URL={(self.dir / 'plyx').as_uri()}",
            "-DBUILD_SHARED_LIBS=ON",
            "-DPLYX_INSTALL=ON",
            f"-DCMAKE_INSTALL_LIBDIR={setting('CMAKE_INSTALL_LIBDIR')}",
        )
        self.call(setting("CMAKE_COMMAND"), "--install", "the build", "--prefix", "shared")
        for folder in ("the build", "my app"):
            shutil.rmtree(self.dir / folder)
        moved = (self.dir / "shared").rename(self.dir / "moved")
        self.assertTrue(list(moved.rglob("libplyx.so.0.*")))
        self.assertIn("plyx", self.call(moved / "bin" / "plyx", "--version"))
        self.check_pkg_config(moved)
        self.check_embed(f"-DCMAKE_PREFIX_PATH={moved}", "-DCMAKE_DISABLE_FIND_PACKAGE_ICU=ON")
