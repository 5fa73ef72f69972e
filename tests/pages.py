"""Running the code blocks of a Markdown page, in order, in the current folder."""

import doctest
import re
import shlex
from pathlib import Path
from textwrap import indent

from helpers import ROOT, python

FLAGS = doctest.ELLIPSIS


def blocks(page):
    """Each block's source file (if it is an excerpt), its language and its text."""
    pattern = r"(?:<!-- from (\S+) -->\n)?^```(\w*)\n(.*?)^```$"
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def shell(command):
    program, *words = shlex.split(command, comments=True)
    words = [ROOT / word if word.startswith("tools/") else word for word in words]
    return python(*{"ldf": ["-m", "ldf"], "python3": []}[program], *words).stdout


def check(page):
    names = {}
    for source, language, text in blocks(page):
        if source:
            code = (ROOT / source).read_text(encoding="utf-8")
            assert any(indent(text, " " * depth) in code for depth in range(0, 24, 4)), text
        elif language == "python":  # its first line is a comment with the file's name
            Path(text.split()[1]).write_text(text, encoding="utf-8")
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            for command, shown in re.findall(r"\$ (.*)\n((?:(?!\$ ).*\n)*)", text):
                found = shell(command)
                assert doctest.OutputChecker().check_output(shown, found, FLAGS), found
        else:
            assert language == "sh", f"nothing runs a {language!r} block"
            for command in text.splitlines():
                if "tools/test.py" in command:  # that is these tests; CI runs it word for word
                    assert command.partition(" #")[0].strip() in (ROOT / ".ci/run").read_text()
                else:
                    assert shell(command)
