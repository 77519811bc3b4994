"""Follows docs/tutorial.md in the current folder: writes its files and runs its bash blocks."""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"(?P<before>[^\n]*)\n\n```(?P<language>\w+)\n(?P<text>.*?)(?=```\n)", re.DOTALL)


def follow(page: str) -> None:
    for block in BLOCK.finditer(page):
        if block["language"] == "bash":
            subprocess.run(["bash", "-e", "-c", block["text"]], check=True, timeout=600)
        elif block["language"] != "sh":
            name = re.findall(r"`([^`]+)`:$", block["before"])[0]
            with Path(name).open("a", encoding="utf-8") as file:
                file.write(block["text"])


if __name__ == "__main__":
    follow(Path(sys.argv[1]).read_text(encoding="utf-8"))
