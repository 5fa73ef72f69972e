"""Pack ldf and its data sets into one file: python3 tools/build_pyz.py [ldf.pyz]"""

import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAIN = """\
from ldf.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
"""

if __name__ == "__main__":
    target = Path(sys.argv[1] if sys.argv[1:] else "ldf.pyz")
    with target.open("wb") as file:
        file.write(b"#!/usr/bin/env python3\n")
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
            archive.writestr("__main__.py", MAIN)
            archive.write(ROOT / "LICENSE", "LICENSE")
            for path in sorted((ROOT / "ldf").rglob("*")):
                if (
                    path.suffix in (".py", ".csv", ".html", ".css", ".js")
                    and path.name != "sklearn.py"
                ):
                    archive.write(path, path.relative_to(ROOT).as_posix())
    target.chmod(0o755)
    print(f"{target}: {target.stat().st_size / 1000:.0f} KB")
