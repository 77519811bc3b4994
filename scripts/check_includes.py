"""Checks that each area includes only what lies below it, and that public headers stay clean."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SIM = ["core", "world", "terrain", "path", "jobs", "colony"]
SESSION = ["core", "replay", "net", "tcp", "cli"]

MAY_INCLUDE: dict[str, set[str]] = {
    **{area: set(SIM[: i + 1]) for i, area in enumerate(SIM)},
    **{area: set(SESSION[: i + 1]) for i, area in enumerate(SESSION)},
    "testkit": {*SIM, "replay", "net", "testkit"},
}

# Threads, clocks and sockets, which the simulation and the protocol must not depend on.
OUTSIDE_WORLD = re.compile(r"boost/(asio|beast)|openssl/|^(thread|future)$")
CLOCKS_AND_CHANCE = {"chrono", "ctime", "random"}
INCLUDE = re.compile(r'#include ([<"])(.+)[>"]')


def area_of(path: Path) -> str | None:
    """The innermost folder that names an area. The isotick program may include anything."""
    if path.parts[:2] == ("cli", "program"):
        return None
    return next(part for part in reversed(path.parts[:-1]) if part in MAY_INCLUDE)


def fault_in(area: str, is_public: bool, is_private_include: bool, header: str) -> str | None:
    folder = header.removeprefix("isotick/").split("/")[0]

    if "/" in header and folder in MAY_INCLUDE:
        if folder not in MAY_INCLUDE[area]:
            return f"{area} may not include {folder}"
        if is_private_include and folder != area:
            return f"{area} may use only the public headers of {folder}"
    is_adapter = area == "testkit" and folder == "gtest"  # Only for those who include it.
    if is_public and "." in header and folder not in MAY_INCLUDE and not is_adapter:
        return "a public header may include only standard and isotick headers"
    if area in {*SIM, "net"} and OUTSIDE_WORLD.search(header):
        return f"{area} has no sockets and starts no threads"
    if area in SIM and header in CLOCKS_AND_CHANCE:
        return "state may not depend on a clock or on <random>"
    return None


def faults() -> Iterator[str]:
    for root in ["sim", "replay", "net", "testkit", "cli"]:
        for path in sorted(Path(root).rglob("*.[ch]pp")):
            area = area_of(path)
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                match = INCLUDE.match(line)
                if area and match:
                    fault = fault_in(area, "include" in path.parts, match[1] == '"', match[2])
                    if fault:
                        yield f"{path}:{number}: {fault}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)
