"""What a folder's pages.toml says of its notebooks: their groups and order, and which may run side by side."""

import tomllib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path


@dataclass(frozen=True)
class Listing:
    """A notebook's heading in the index, and its rank there if the file gives one."""

    group: str
    rank: int | None
    side_by_side: bool


def listing(notebook: Path) -> Listing:
    file = notebook.parent / "pages.toml"
    try:
        settings = tomllib.loads(file.read_text("utf-8-sig")) if file.exists() else {}
    except ValueError as fault:
        raise ValueError(f"{file}: {fault}") from None
    groups, side_by_side = settings.pop("groups", {}), settings.pop("side_by_side", [])
    if settings or not (isinstance(groups, dict) and all(map(is_names, [side_by_side, *groups.values()]))):
        raise ValueError(f"{file}: it takes only side_by_side, a list of names, and then [groups] of such lists")

    def matches(pattern: str) -> bool:
        return fnmatchcase(notebook.stem, pattern) or fnmatchcase(notebook.name, pattern)

    order = enumerate((group, pattern) for group, patterns in groups.items() for pattern in patterns)
    found = ((group, rank) for rank, (group, pattern) in order if matches(pattern))
    group, rank = next(found, ("" if groups else notebook.absolute().parent.resolve().name, None))
    return Listing(group, rank, any(map(matches, side_by_side)))


def is_names(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value)
