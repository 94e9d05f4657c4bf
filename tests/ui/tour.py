"""The way to every screen, panel, menu and dialog, for tests that must visit them all."""

from game import Begin, End, open_battle
from game.engine.orders import Cast, Declare
from game.folders import battlefields_folder
from tests.ui.driver import Driver

FIELD = """name = "The Gatehouse"
rules = "{rules}"
board = [40, 28]
turn_limit = 6
side = [{{ name = "Crown", home = "south", deploy = [[0, 18], [40, 18], [40, 28], [0, 28]] }}, {{ name = "Horde" }}]
objective = [{{ name = "The yard", kind = "hold", outline = [[2, 2], [10, 2], [10, 8], [2, 8]], points = 1 }}]
terrain = [
    {{ kind = "wall", outline = [[0, 14], [12, 14], [12, 15], [0, 15]] }},
    {{ kind = "door", name = "the gate", hp = 20, outline = [[12, 14], [16, 14], [16, 15], [12, 15]] }},
]
{hero} = [
    {{ name = "Mage", side = "Crown", creature = "{old}{mage} 9", at = [14, 20], acts_on = 30 }},
{between}
    {{ name = "Guard", side = "Crown", creature = "{old}hobgoblin", at = [24, 22], acts_on = 20 }},
    {{ name = "Trolls", side = "Horde", creature = "{old}troll", at = [24, 8], facing = 180, acts_on = 3 }},
    {{ name = "Lurkers", side = "Horde", creature = "{old}ghoul", at = [34, 4], acts_on = 2, hidden = {hidden} }},
]
"""
GAMES = {
    "mass-battle": {"hero": "character", "between": "]\nunit = [", "old": "", "mage": "wizard"},
    "action-scene": {"hero": "figure", "between": "", "old": "old-school ", "mage": "magic-user"},
}

_FORM = ("New creature…", "Abilities")
_HAND = ("key g", "tap Trolls")
_ENDED = ("Menu", "End the battle…", "End it")
_BLOCKS = "Brute: AC 5, HD 4+1, hp 19, #AT 1, D 1-10, ML 10\n\nReavers (3): AC 5; HD 2; hp 9, 7, 12; #AT 1; D 2-8; ML 8"
# Each stop is the screen to start from and then the steps: a label to click, a key, text, a piece or a point to
# click, or a label to wait for while goes are passed.
STOPS = {
    "start": ("start",),
    "settings": ("start", "Settings"),
    "set-up": ("start", "The Gatehouse"),
    "skirmish": ("start", "Quick skirmish…"),
    "army": ("start", "Quick skirmish…", "Pick the army…"),
    "editor": ("editor",),
    "piece": ("editor", "tap Mage"),
    "piece menu": ("editor", "menu Mage"),
    "terrain": ("editor", "Terrain", "Door"),
    "door": ("editor", "tap 14 14.5"),
    "sides": ("editor", "Sides"),
    "aims": ("editor", "Aims", "+ Escape"),
    "battle panel": ("editor", "Battle"),
    "file menu": ("editor", "Menu"),
    "editor's help": ("editor", "key f1"),
    "hero": ("editor", "Ready hero…", "Cleric"),
    "parties": ("editor", "tap Mage", "Keep…", "Keep", "key p"),
    "emblem": ("editor", "menu Mage", "Emblem…"),
    "creature": ("editor", "tap Trolls", "Stats…"),
    "ability": ("editor", *_FORM, "Add an ability…", "Paralysis…"),
    "spell list": ("editor", *_FORM, "Add a spell…"),
    "zone": ("editor", *_FORM, "Add a spell…", "Make one up…", "Its area stays on the table"),
    "battle": ("battle",),
    "menu": ("battle", "Menu"),
    "spells": ("caster", "Spells…"),
    "view menu": ("battle", "View"),
    "help": ("battle", "key f1"),
    "seats": ("battle", "key ctrl+p"),
    "dice": ("battle", "Dice", "d20"),
    "orders": ("battle", "key o", "key a"),
    "hand": ("battle", *_HAND),
    "piece under the hand": ("battle", "key g", "menu Trolls"),
    "door under the hand": ("battle", "key g", "tap 14 14.5"),
    "damage": ("battle", *_HAND, "key d"),
    "condition": ("battle", *_HAND, "key i"),
    "newcomer": ("battle", "key g", "key n"),
    "new terrain": ("battle", "key g", "Add terrain…", "Wall"),
    "print": ("battle", "key ctrl+shift+p"),
    "players' window": ("battle", "key ctrl+t"),
    "result": ("battle", *_ENDED),
    "next battle": ("battle", *_ENDED, "Next battle…"),
    "hand-over": ("secrets",),
    "own view": ("secrets", "key space"),
    "handing over": ("secrets", "key space", "until Hand over"),
    "replay of a view": ("secrets", "key space", "key ctrl+shift+r"),
    "report of a view": ("secrets", "key space", "key ctrl+e"),
    "players' window open": ("secrets", "key space", "key ctrl+t", "Open it"),
    "aiming": ("caster", "Spells…", "key 2"),
    "improvising": ("caster", "Spells…", "Improvise…"),
    "suggestion": ("caster", "key s"),
    "real dice": ("caster", "key ctrl+p", "Real dice", "OK", "Spells…", "key 1", "tap Trolls"),
    "order of play": ("battle", "key ctrl+i"),
    "calling a save": ("battle", *_HAND, "key w"),
    "setting": ("battle", *_HAND, "key v"),
    "bringing back": ("battle", *_HAND, "key delete", "key b"),
    "changing a door": ("battle", "key g", "menu 14 14.5", "Change the gate…"),
    "moving terrain": ("battle", "key g", "tap 6 14.5", "Move it"),
    "keeping survivors": ("battle", *_ENDED, "Next battle…", "Keep in my library…"),
    "objective": ("editor", "Aims", "Anyone: hold The yard"),
    "deployment zone": ("editor", "Aims", "Zone of Crown"),
    "pasted pieces": ("editor", "key ctrl+a", "key ctrl+c", "key ctrl+v"),
    "pasted blocks": ("editor", "Paste stat block…", f"type {_BLOCKS}"),
    "pasted group": ("editor", "Paste stat block…", f"type {_BLOCKS}", "Keep all 2"),
    "defences": ("editor", "tap Trolls", "Stats…", "Defences"),
    "more stats": ("editor", "tap Trolls", "Stats…", "More"),
    "balance": ("editor", "Balance"),
    "file dialog": ("battle", "key ctrl+s"),
    "under orders": ("battle", "key o", "key a", "key h", "Done"),
    "a door's menu": ("caster", "tap 14 14.5"),
}


class Tourist(Driver):
    def __init__(self, game, size):
        super().__init__(size)
        self._game = game
        self.app.change_settings(animation_speed=0.0, pace=1000.0)

    def go_to(self, stop):
        screen, *steps = STOPS[stop]
        self._open(screen)
        for step in steps:
            verb, _, what = step.partition(" ")
            if verb == "key":
                self.key(what)
            elif verb == "type":
                self.type(what)
            elif verb == "until":
                while not any(label.startswith(what) for label in self.labels()):
                    self.app.screen.context.give(End(self.match.prompt.piece))
                    self.app.redraw()
            elif verb in ("tap", "menu"):
                self.click(self._pixel(what), 1 if verb == "tap" else 3)
            else:
                self.click(step)
            self.frame(0.1)

    def _open(self, screen):
        path = battlefields_folder() / "gatehouse.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        hidden = "true" if screen == "secrets" else "false"
        path.write_text(FIELD.format(rules=self._game, hidden=hidden, **GAMES[self._game]), encoding="utf-8")
        self.app.close_screens()
        self.app.close_second_window()
        self.app.reset_input()
        for button in list(self._buttons):
            self.release(button=button)
        if screen == "editor":
            self.app.navigator.edit_file(path)
        elif screen != "start":
            match = open_battle(path, seed=1)
            match.give(Begin())
            while screen == "caster" and not any(isinstance(offer.order, Cast) for offer in match.prompt.offers):
                declaring = match.board.phase == "declarations"
                match.give(
                    Declare(match.prompt.piece, "stand", "spell" if match.prompt.piece == "Mage" else "none")
                    if declaring
                    else End(match.prompt.piece)
                )
            self.app.navigator.play(match)
        self.settle()
        if "Later" in self.labels():
            self.click("Later")

    def _pixel(self, what):
        screen = self.app.screen
        in_editor = hasattr(screen, "editor")
        camera = screen.editor.camera if in_editor else screen.context.camera
        board = screen.doc.board if in_editor else self.match.board
        return camera.to_screen(board.pieces[what].at if what in board.pieces else tuple(map(float, what.split())))
