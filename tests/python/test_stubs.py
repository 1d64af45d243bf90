import ast
from pathlib import Path

from danwa import _core


def declared(body):
    names = {
        getattr(node, "name", None) or getattr(getattr(node, "target", None), "id", "_") for node in body
    }
    return {name for name in names if not name.startswith("_")}


def public(thing):
    return {name for name in vars(thing) if not name.startswith("_")}


def test_the_stub_declares_what_the_module_has():
    stub = ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text()).body
    assert declared(stub) == public(_core)
    for kind in (node for node in stub if isinstance(node, ast.ClassDef)):
        assert declared(kind.body) == public(getattr(_core, kind.name))
