"""Times `danwa convert` against rst2dep (PyPI) on all of GUM, from rs4 to rsd, in one run."""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# The library's own call, without the seconds that its command takes to import Stanza.
RST2DEP = """
import pathlib, sys, types
sys.modules["rst2dep.rst2rels"] = types.SimpleNamespace(rst2conllu=None, rst2tok=None, rst2rels=None)
from rst2dep import make_rsd
for file in pathlib.Path(sys.argv[1]).glob("*.rs4"):
    pathlib.Path(sys.argv[2], file.stem + ".rsd").write_text(make_rsd(str(file)), encoding="utf-8")
"""


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str]) -> tuple[float, float, dict[str, list[list[str]]]]:
    """CPU seconds, wall seconds, and the heads and relations written to the folder that is appended."""
    with tempfile.TemporaryDirectory() as folder:
        cpu, wall = cpu_seconds(), time.perf_counter()
        subprocess.run([*command, folder], check=True)
        cpu, wall = cpu_seconds() - cpu, time.perf_counter() - wall
        arcs = {
            file.name: [line.split("\t")[6:8] for line in file.read_text(encoding="utf-8").split("\n")]
            for file in Path(folder).iterdir()
        }
    return cpu, wall, arcs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--danwa", required=True, help="the program")
    parser.add_argument("--corpora", required=True, type=Path, help="the folder that holds gum/")
    args = parser.parse_args()
    source = str(args.corpora / "gum/rst/rstweb")
    their_cpu, their_wall, theirs = measure([sys.executable, "-c", RST2DEP, source])
    cpu, wall, ours = measure([args.danwa, "convert", source, "--to", "rsd", "--threads", "1", "-o"])
    if ours != theirs:
        sys.exit("the two tools wrote different dependencies")
    print(f"{len(ours)} documents, one thread, the same heads and relations")
    print(f"rst2dep  {their_cpu:6.2f} s CPU  {their_wall:6.2f} s wall")
    print(f"danwa    {cpu:6.2f} s CPU  {wall:6.2f} s wall")
    print(f"ratio    {their_cpu / cpu:6.1f}x      {their_wall / wall:6.1f}x")


if __name__ == "__main__":
    main()
