"""The error that every reader and writer of files raises."""

from game.frozen import frozen
from game.printable import one_line


@frozen
class Problem:
    """One thing wrong with a file. `place` may be empty where the cause concerns the whole."""

    place: str
    cause: str

    def __str__(self) -> str:
        return one_line(f"{self.place}: {self.cause}" if self.place else self.cause)


class BadFile(ValueError):
    """Input that cannot be used: `BadFile(Problem(place, cause), ...)`. It prints a problem a line."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems: tuple[Problem, ...] = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    def within(self, place: str) -> "BadFile":
        """The same problems with `place`, such as the file's name, put before each one's own."""
        return BadFile(*(Problem(f"{place}: {p.place}" if p.place else place, p.cause) for p in self.problems))


def bad_file(cause: str, place: object = "") -> BadFile:
    """The error for one problem. With no `place`, a caller may add one."""
    return BadFile(Problem(str(place), cause))
