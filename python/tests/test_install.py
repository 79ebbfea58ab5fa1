"""Every way to install, from outside the checkout. Each then runs the main job."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
import tarfile
import urllib.request
from pathlib import Path

import pytest
import tomllib
from conftest import PATIENCE, ROOT, TARGET

# What is under test is what the packages hold. So the project's crates are not optimised, and
# their dependencies are those that the tests' own build has left.
PROFILE = TARGET / "install/profile.toml"
QUICK_FLAGS = ["--profile", "dev", "--config", str(PROFILE)]
QUICK = {
    "CARGO_BUILD_BUILD_DIR": str(TARGET),
    "CARGO_TARGET_DIR": str(TARGET / "install"),
    "MATURIN_PEP517_ARGS": shlex.join(QUICK_FLAGS),
}


@pytest.fixture(scope="module", autouse=True)
def profile():
    """The workspace's profile, which an archive lacks. As in a release, assertions are off."""
    dev = tomllib.loads((ROOT / "Cargo.toml").read_text())["profile"]["dev"]
    packages = dev.pop("package")
    for name in ["sprague", "sprague-cli", "sprague-py"]:
        packages[name] = {"opt-level": 0, "debug-assertions": False}
    tables = {"": dev, **{f'.package."{name}"': keys for name, keys in packages.items()}}
    lines = [
        f"profile.dev{table}.{key} = {json.dumps(value)}\n"
        for table, keys in tables.items()
        for key, value in keys.items()
    ]
    PROFILE.parent.mkdir(parents=True, exist_ok=True)
    PROFILE.write_text("".join(lines))


def run(*args, cwd, status=0, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, **QUICK, "PATH": path, **variables}
    ran = subprocess.run(list(map(str, args)), cwd=cwd, env=env, capture_output=True, text=True)
    assert ran.returncode == status, ran.stdout + ran.stderr
    return ran.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, without what git ignores."""
    folder = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(None, listed.split("\0")):
        if os.path.lexists(ROOT / name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name, follow_symlinks=False)
    author = ["-c", "user.name=Sprague", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], [*author, "commit", "-m", "Copy"]):
        run("git", *step, cwd=folder)
    return folder


def check_program(program, cwd, **variables):
    answer = json.loads(run(*program, "solve", "divisors", 1, 2, 3, "--json", cwd=cwd, **variables))
    assert answer["moves"] == [{"heap": 2, "from": 2, "to": [0], "take": 2}]
    assert ".TH SPRAGUE 1" in run(*program, "man", cwd=cwd, **variables)
    for status, line in [(1, "prove nim --lost n==1"), (2, "solve nim x"), (2, "--nothing")]:
        run(*program, *line.split(), cwd=cwd, status=status, **variables)
    serve, env = [*program, "serve", "--port", "0"], {**os.environ, **variables}
    with subprocess.Popen(serve, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().split()[-1].decode()
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            assert b"<title>Sprague" in fetch(url).read()
            assert fetch(url + "play/board.js").status == 200
            server.send_signal(signal.SIGINT)
            assert (server.wait(PATIENCE), server.stderr.read()) == (130, b"")
        finally:
            server.kill()


def check_command(root, *source):
    run("cargo", "install", "--locked", *source, *QUICK_FLAGS, "--root", ".", cwd=root)
    check_program([root / "bin/sprague"], root)


def test_cargo_install_from_git(repository, tmp_path):
    check_command(tmp_path, "--git", repository.as_uri())


def test_cargo_install_from_the_packages(repository, tmp_path):
    crates = ["-p", "sprague", "-p", "sprague-cli"]
    run("cargo", "package", "--no-verify", *crates, "--target-dir", tmp_path, cwd=repository)
    for archive in (tmp_path / "package").glob("*.crate"):
        with tarfile.open(archive) as files:
            files.extractall(
                tmp_path, **({"filter": "data"} if hasattr(tarfile, "data_filter") else {})
            )
    library, command = sorted(tmp_path.glob("sprague-*"))
    assert (library / "LICENSE").exists() and (command / "LICENSE").exists()
    patch = f"patch.crates-io.sprague.path={json.dumps(str(library))}"
    # This moves the library in the archive's lock file, and keeps the other versions.
    run("cargo", "update", "sprague", "--config", patch, cwd=command)
    check_command(tmp_path, "--path", command, "--config", patch)


def check_package(source, folder):
    """Installs beside nothing but this environment's own build tool and NumPy."""
    flags = ["--no-deps", "--no-build-isolation", "--no-cache-dir", "--target", "site"]
    run(sys.executable, "-m", "pip", "install", *flags, source, cwd=folder)
    script = f"""
import sys
sys.path[:0] = ["site", {sysconfig.get_path("platlib")!r}]
import sprague
game = sprague.Game("divisors")
print(game.solve([1, 2, 3]).moves[0].take, game.table(4).tolist(), sprague.__file__)
"""
    printed = run(sys.executable, "-S", "-c", script, cwd=folder)
    assert printed.startswith("2 [0, 1, 2, 1, 3]") and "site/sprague/__init__.py" in printed
    for name in ["py.typed", "_engine.pyi", "survey/__main__.py"]:
        assert (folder / "site/sprague" / name).exists()
    check_program([folder / "site/bin/sprague"], folder, PYTHONPATH=str(folder / "site"), PATH="")
    assert run(sys.executable, "-m", "sprague", "-V", cwd=folder / "site").startswith("sprague ")


# This clone has the newest files, so the two tests after it can use its build. Cargo still finds
# any source file that they lack.
def test_pip_install_from_git(repository, tmp_path):
    check_package(f"git+{repository.as_uri()}", tmp_path)


def test_pip_install_from_a_wheel(repository, tmp_path):
    run("maturin", "build", *QUICK_FLAGS, "--locked", "--out", tmp_path, cwd=repository)
    (wheel,) = tmp_path.glob("*-abi3-*.whl")
    check_package(wheel, tmp_path)


def test_pip_install_from_the_sdist(repository, tmp_path):
    run("maturin", "sdist", "--out", tmp_path, cwd=repository)
    check_package(next(tmp_path.glob("*.tar.gz")), tmp_path)
