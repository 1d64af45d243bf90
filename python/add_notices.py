"""Usage: add_notices.py WHEEL PROGRAM

Adds the licences of the libraries that PROGRAM is made of to a wheel, before auditwheel copies them in
and lists the wheel's files anew. They are taken from Debian's packages.
"""

import re
import shutil
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

HEADER_ONLY = ["libcli11-dev", "nlohmann-json3-dev"]


def output_of(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout


def notices(program: str) -> dict[str, str]:
    libraries = re.findall(r"(\S+) =>", output_of("ldd", program))
    owners = output_of("dpkg-query", "--search", *(f"*/{library}" for library in libraries))
    packages = sorted({*re.findall(r"^([^:\s]+):", owners, re.M), *HEADER_ONLY})
    found = {name: Path("/usr/share/doc", name, "copyright").read_text("utf-8") for name in packages}
    cited = set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", "".join(found.values())))
    found |= {path: Path(path).read_text("utf-8") for path in sorted(cited) if Path(path).is_file()}
    (nanobind,) = (file for file in metadata.files("nanobind") or [] if file.match("*.dist-info/**/LICENSE"))
    return found | {"nanobind": nanobind.read_text()}


def main(wheel: str, program: str) -> None:
    if shutil.which("dpkg-query") is None:
        print("no dpkg-query: add the libraries' licences before you pass the wheel on", file=sys.stderr)
        return
    text = "".join(f"==== {name}\n\n{notice}\n" for name, notice in notices(program).items())
    with zipfile.ZipFile(wheel, "a") as archive:
        (own,) = (name for name in archive.namelist() if name.endswith(".dist-info/licenses/LICENSE"))
        archive.writestr(own.replace("LICENSE", "LIBRARIES"), text)


if __name__ == "__main__":
    main(*sys.argv[1:])
