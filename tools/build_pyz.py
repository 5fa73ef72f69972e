"""Pack ldf and its data sets into one file: python3 tools/build_pyz.py [ldf.pyz]

What a student reads, and what `help` shows, is packed as it is. The other modules lose their
comments, docstrings and type annotations, which do nothing when they run.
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


def content(path):
    """What is packed for a file."""
    text = path.read_text(encoding="utf-8")
    folder = path.parent.name
    if path.suffix != ".py" or path.stem in AS_IT_IS or folder in AS_IT_IS:
        return text
    return lightened(text)


if __name__ == "__main__":
    target = Path(sys.argv[1] if sys.argv[1:] else "ldf.pyz")
    with target.open("wb") as file:
        file.write(b"#!/usr/bin/env python3\n")
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
            archive.writestr("__main__.py", MAIN)
            archive.write(ROOT / "LICENSE", "LICENSE")
            for path in sorted((ROOT / "ldf").rglob("*")):
                if path.suffix in ENDINGS and path.name != "sklearn.py":
                    archive.writestr(path.relative_to(ROOT).as_posix(), content(path))
    target.chmod(0o755)
    print(f"{target}: {target.stat().st_size / 1000:.0f} KB")
