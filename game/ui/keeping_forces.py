"""Asks for a name under which to keep a party or an army in the library."""

from dataclasses import replace
from functools import partial

from game.files.kept_forces import keep_force, path_for
from game.files.problems import BadFile
from game.files.scenarios.forces import Force
from game.files.spelling import counted
from game.ui.app import App
from game.ui.kit import Text, Values, ask, confirm, show_problems
from game.ui.option_fields import read_name


def ask_to_keep(app: App, force: Force) -> None:
    def named(values: Values) -> None:
        if not values["name"]:
            raise ValueError("Give it a name.")
        kept = replace(force, name=values["name"])
        if path_for(kept.name).exists():
            text = "Your library has one of that name. A copy of it will be kept."
            confirm(app, f"Replace {kept.name}?", text, "Replace", partial(_keep, app, kept))
        else:
            _keep(app, kept)

    text = f"It keeps {counted(len(force.members), 'piece')}, with stats, spells, wounds and formation."
    ask(app, "Keep in my library", [Text("name", "Name", force.name, read=read_name)], named, "Keep", text)


def _keep(app: App, force: Force) -> None:
    try:
        written = keep_force(force)
    except BadFile as error:
        show_problems(app, f"{force.name} was not kept", error)
    else:
        app.toast(f"{force.name} is in your library, under Parties and armies in the editor. {written.notice}".strip())
