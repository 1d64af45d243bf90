"""pip installs danwa, from the wheel and from a git URL, and it works away from the checkout."""

import json
import os
import subprocess
import sys
import venv

import pytest

TEXT = "We left early because it rained. Nobody minded."
ALONE = {name: value for name, value in os.environ.items() if not name.startswith(("DANWA_", "PYTHON"))}
# What the manylinux standard lets a wheel expect of any system.
SYSTEM = (
    "ld-linux",
    "linux-vdso",
    "libc.",
    "libm.",
    "libstdc++.",
    "libgcc_s.",
    "libz.",
    "libresolv.",
    "libdl.",
)


def run(*command, stdin="", env=ALONE, status=0):
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, env=env, cwd="/")
    assert done.returncode == status, (done.stdout + done.stderr)[-4000:]
    return done.stdout if status == 0 else done.stdout + done.stderr


def install(folder, *what, **options):
    venv.create(folder, symlinks=True)
    return run(sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", *what, **options)


def check_module_and_command(folder):
    script = f"import danwa; print(danwa.parse({TEXT!r}).to_json())"
    document = json.loads(run(folder / "bin/python", "-c", script))
    assert " ".join(TEXT[edu["start"] : edu["end"]] for edu in document["edus"]) == TEXT
    assert len(document["rst"]) == 2 * len(document["edus"]) - 1
    for command in ([folder / "bin/danwa"], [folder / "bin/python", "-m", "danwa"]):
        assert json.loads(run(*command, "parse", "--to", "json", stdin=TEXT))["rst"] == document["rst"]
    assert "absent.txt" in run(folder / "bin/danwa", "parse", "absent.txt", status=1)


@pytest.fixture(scope="module")
def clean(root, tmp_path_factory):
    """A virtual environment with the wheel and nothing else."""
    wheels = list(root.glob("dist/danwa-*.whl"))
    assert len(wheels) == 1, "run tools/wheel first"
    folder = tmp_path_factory.mktemp("wheel")
    install(folder, "--no-index", wheels[0])
    return folder


def test_the_wheel_works_alone(clean):
    check_module_and_command(clean)


def test_the_wheel_leaves_out_the_reader(clean, root):
    models = {folder.name for folder in clean.glob("lib/*/site-packages/danwa/share/danwa/models/*")}
    assert {folder.name for folder in (root / "models").iterdir()} - models == {"reader"}


def test_the_wheel_needs_no_system_package(clean):
    (package,) = clean.glob("lib/*/site-packages/danwa")
    (module,) = package.glob("_core*.so")
    for binary in (module, package / "bin/danwa"):
        outside = [line.split()[0] for line in run("ldd", binary).splitlines() if str(clean) not in line]
        assert [name for name in outside if not os.path.basename(name).startswith(SYSTEM)] == []
    exported = [line.split()[-1] for line in run("nm", "-DC", "--defined-only", module).splitlines()]
    assert exported == ["PyInit__core"]
    (notices,) = package.parent.glob("danwa-*.dist-info/licenses/LIBRARIES")
    assert "==== libcurl" in notices.read_text() and "==== nanobind" in notices.read_text()


def test_a_type_checker_catches_a_users_mistake(clean, tmp_path):
    (tmp_path / "use.py").write_text("import danwa\nsize: int = danwa.parse('a').root.children[0].text\n")
    mypy = [
        sys.executable,
        "-m",
        "mypy",
        "--python-executable",
        clean / "bin/python",
        "--cache-dir=/dev/null",
    ]
    report = run(*mypy, "--strict", tmp_path / "use.py", status=1)
    assert 'expression has type "str", variable has type "int"' in report
    assert "Found 1 error" in report


@pytest.mark.slow
def test_pip_builds_from_a_git_url(root, tmp_path):
    # Below this base folder ccache ignores where the clone is, so the library need not be compiled again.
    options = {"CMAKE_ARGS": os.environ.get("DANWA_CMAKE_OPTIONS", "")}
    env = {**ALONE, **options, "TMPDIR": str(tmp_path), "CCACHE_BASEDIR": str(tmp_path)}
    commit = run("git", "-C", root, "rev-parse", "HEAD").strip()
    install(tmp_path / "venv", f"git+file://{root}@{commit}", env=env)
    check_module_and_command(tmp_path / "venv")


def test_a_build_from_source_names_the_missing_packages(root, tmp_path):
    query = tmp_path / "dpkg-query"
    query.write_text("""#!/bin/sh
shift 2
for name; do
  case $name in
    libhwy-dev) ;;
    libfmt-dev) printf "not-installed=$name;" ;;
    *) printf "installed=$name;" ;;
  esac
done
""")
    query.chmod(0o755)
    command = ["cmake", f"-DCMAKE_PROGRAM_PATH={tmp_path}", "-P", root / "cmake/Packages.cmake"]
    warning = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert sorted(warning.partition("apt-get install")[2].split()) == ["libfmt-dev", "libhwy-dev"]
