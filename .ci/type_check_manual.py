"""Type-check the manual's Python examples against the csolve that another Python has installed.

Usage: type_check_manual.py PYTHON
"""

import doctest
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"```(pycon|python)\n(.*?)```", re.DOTALL)
SETTINGS = """
[mypy]
strict = True
[mypy-pysat.*]
ignore_missing_imports = True
"""


def program_of(page: Path) -> str:
    """A session may give one name several types, so each block is a function of its own."""
    lines = ["import csolve"]
    for number, (language, body) in enumerate(BLOCK.findall(page.read_text("utf-8"))):
        if language == "pycon":
            examples = doctest.DocTestParser().get_examples(body)
            body = "".join(example.source for example in examples)
        lines.append(f"def example_{number}() -> None:")
        lines += [f"    {line}" for line in body.splitlines()]
    return "\n".join(lines) + "\n"


def main(python: str) -> int:
    with tempfile.TemporaryDirectory() as folder:  # Here mypy cannot find the checkout.
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            name = page.stem.lower().replace("-", "_")
            Path(folder, f"page_{name}.py").write_text(program_of(page), "utf-8")
        Path(folder, "mypy.ini").write_text(SETTINGS)
        command = [sys.executable, "-m", "mypy", "--python-executable", python, "."]
        return subprocess.run(command, cwd=folder, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(str(Path(sys.argv[1]).absolute())))
