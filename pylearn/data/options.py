"""How to read a data file. The command line builds one from its options."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from pylearn.errors import InputError
from pylearn.files import StrPath

CHOICES = {
    "case": ("keep", "ignore"),
    "decimal": ("point", "comma"),
    "dates": ("day-first", "month-first"),
}


@dataclass(frozen=True)
class ReadOptions:
    """None means "as the file shows", and an error if the file leaves it open."""

    target: str | None = None
    ignore: tuple[str, ...] = ()
    encoding: str = "utf-8"
    nominal: tuple[str, ...] = ()  # columns of words, whatever they look like
    missing: tuple[str, ...] = ()  # more texts that mean a gap
    case: Literal["keep", "ignore"] | None = None
    decimal: Literal["point", "comma"] | None = None
    dates: Literal["day-first", "month-first"] | None = None
    separator: str | None = None
    header: int | None = None  # the line that names the columns; 0 if none does
    sheet: str | None = None

    def __post_init__(self) -> None:
        for name in ("ignore", "nominal", "missing"):
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(given))
        for name, choices in CHOICES.items():
            if getattr(self, name) not in (None, *choices):
                raise InputError(f"{name} is {getattr(self, name)!r}. Use {' or '.join(choices)}.")
        if self.separator == "\\t":
            object.__setattr__(self, "separator", "\t")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise InputError(f"{self.separator!r} cannot be a separator. Give one character.")

    @property
    def conventions(self) -> dict[str, Any]:
        """The choices about what cells mean, which hold for later files too."""
        chosen = {"missing": list(self.missing), "decimal": self.decimal, "dates": self.dates}
        return {name: value for name, value in chosen.items() if value}

    def refuse_for(self, path: StrPath) -> None:
        """Refuse the options that only tables have, for a file that is not one."""
        for option in fields(self):
            if option.name != "encoding" and getattr(self, option.name) != option.default:
                raise InputError(f"--{option.name} is for tables. Leave it out.", file=path)

    def following(self, conventions: dict[str, Any]) -> ReadOptions:
        """These options, with earlier conventions wherever they make no choice of their own."""
        return replace(self, **(conventions | self.conventions))
