"""What copying and pasting does to a stat block. None of it may change the creature."""

import re
import textwrap


def _lines(change):
    return lambda text: "\n".join(change(line) for line in text.splitlines())


def _wrapped(width):
    return _lines(lambda line: "\n".join(textwrap.wrap(line, width, expand_tabs=False, replace_whitespace=False)))


def _cells(line):
    return line.split("\t") if "\t" in line else re.split(r"(?<=:) ", line, maxsplit=1)


LATER_LABELS = r"\b(Init|Senses|AC|hp|Fort|Ref|Will|Speed|Melee|Ranged|Space|Reach|Feats|DR|SR|Str|Dex|CR) "

DAMAGE = {
    "windows line ends": lambda text: text.replace("\n", "\r\n"),
    "byte order mark": lambda text: "\ufeff" + text,
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "en dashes": lambda text: text.replace("-", "–"),
    "minus signs": lambda text: re.sub(r"[-–](?=\d)", "−", text),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "indented": _lines(lambda line: f"    {line}  "),
    "quoted": _lines(lambda line: f"> {line}"),
    "upper case": str.upper,
    "lower case": str.lower,
    "spaced dice": lambda text: re.sub(r"(\d)d(\d+)([+-])(\d)", r"\1D\2 \3 \4", text),
    "feet without a stop": lambda text: text.replace("ft.", "ft"),
    "feet in full": lambda text: text.replace("ft.", "feet"),
    "feet as a mark": lambda text: text.replace(" ft.", "'"),
    "a cell to a line": _lines(lambda line: "\n".join(_cells(line))),
    "a later label to a line": lambda text: re.sub(rf"(?m)(^|; ){LATER_LABELS}", r"\1\2\n", text),
    "colons after later labels": lambda text: re.sub(rf"(?m)(^|; ){LATER_LABELS}", r"\1\2: ", text),
    "bold labels": lambda text: re.sub(r"(?m)^([\w /]+:)", r"**\1**", re.sub(LATER_LABELS, r"**\1** ", text)),
    "no colons": lambda text: text.replace(":\t", "\t"),
    "no colons or tabs": lambda text: text if re.search("\t.*\t", text) else re.sub(r":\s", " ", text),
    "tabs as spaces": lambda text: text.replace("\t", "    "),
    "spaces before tabs": lambda text: text.replace("\t", " \t"),
    "borders": _lines(lambda line: f"| {' | '.join(_cells(line))} |"),
    "borders and rules": _lines(lambda line: f"| {' | '.join(_cells(line))} |\n|---|---|"),
    "page text round it": lambda text: f"Home > Monsters\nSearch this site\n\n{text}\n\nCombat\nIt fights.\n",
    **{f"wrapped at {width}": _wrapped(width) for width in (44, 53, 60, 72, 80)},
}
