"""Pack ldf and its data sets into one file: python3 tools/build_pyz.py [ldf.pyz]

What a student reads, and what `help` shows, is packed as it is. The other modules lose their
comments, docstrings and type annotations. They also share one file, since a zip compresses each
file alone and two hundred small ones would pass the limit of 500 KB.
"""

import ast
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAIN = """\
from ldf.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
"""
SHARED = """\
# The modules that have no file of their own in ldf.pyz, and the way to import them.
import sys
from importlib.machinery import ModuleSpec


class Importer:
    def find_spec(self, name, path, target=None):
        if name.startswith(__package__ + ".") and self.get_source(name) is not None:
            return ModuleSpec(name, self)

    def get_source(self, name):
        return SOURCES.get(name.removeprefix(__package__))

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        name = module.__name__
        exec(compile(self.get_source(name), name.replace(".", "/") + ".py", "exec"), vars(module))


sys.meta_path.insert(0, Importer())
SOURCES = """
ENDINGS = (".py", ".csv", ".html", ".css", ".js")
AS_IT_IS = [
    "__init__",
    "hyperplane",
    "protocols",
    "dual",
    "linalg",
    "solvers",
    "strategies",
    "features",
    "kernels",
    "driver",
    "classifier",
    "tracing",
    "proofs",
]


class Lighten(ast.NodeTransformer):
    """Takes the docstrings and the functions' annotations out of a module."""

    def visit_Expr(self, statement):
        is_docstring = isinstance(statement.value, ast.Constant)
        return None if is_docstring else statement

    def visit_arg(self, parameter):
        return ast.arg(parameter.arg)

    def visit_FunctionDef(self, function):
        function.returns = None
        return self.visit_ClassDef(function)

    def visit_ClassDef(self, definition):
        self.generic_visit(definition)
        definition.body = definition.body or [ast.Pass()]
        return definition

    def visit_If(self, statement):
        if ast.unparse(statement.test) == "TYPE_CHECKING":
            return statement.orelse
        return self.generic_visit(statement)


def lightened(source):
    """A module's source without what only people and type checkers read."""
    module = Lighten().visit(ast.parse(source))
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    for statement in list(module.body):
        if isinstance(statement, ast.ImportFrom) and statement.module != "__future__":
            statement.names = [name for name in statement.names if name.asname or name.name in used]
            if not statement.names:
                module.body.remove(statement)
    return ast.unparse(module)


def contents():
    """The text of each file of the archive."""
    packed = {"__main__.py": MAIN, "LICENSE": (ROOT / "LICENSE").read_text(encoding="utf-8")}
    shared = {}
    for path in sorted((ROOT / "ldf").rglob("*")):
        if path.suffix not in ENDINGS or path.name == "sklearn.py":
            continue
        name = path.relative_to(ROOT).as_posix()
        text = path.read_text(encoding="utf-8")
        if path.suffix != ".py" or path.stem in AS_IT_IS or path.parent.name in AS_IT_IS:
            packed[name] = text
        else:
            module = name.removeprefix("ldf").removesuffix(".py").replace("/", ".")
            shared[module] = lightened(text)
    packed["ldf/_shared.py"] = SHARED + repr(shared)
    packed["ldf/__init__.py"] += "\nfrom . import _shared\n"
    return packed


if __name__ == "__main__":
    target = Path(sys.argv[1] if sys.argv[1:] else "ldf.pyz")
    with target.open("wb") as file:
        file.write(b"#!/usr/bin/env python3\n")
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
            for name, text in contents().items():
                archive.writestr(name, text)
    target.chmod(0o755)
    print(f"{target}: {target.stat().st_size / 1000:.0f} KB")
