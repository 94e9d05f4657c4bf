"""A person at the battle screen, who points in inches."""

from tests.fields import battle
from tests.ui.driver import Driver


class Player(Driver):
    def __init__(self, match, size=(1280, 720), look_at=None, animate=False, path=None):
        super().__init__(size)
        self.app.change_settings(animation_speed=float(animate), pace=1.0 if animate else 1000.0)
        self.app.navigator.play(match, path)
        self.frame()
        if look_at:
            self.context.camera.zoom_to(20)
            self.context.camera.look_at(look_at)
            self.frame()

    @property
    def context(self):
        return self.app.screen.context

    def piece(self, name):
        return self.match.board.pieces[name]

    def pixel(self, where):
        """For a piece's name or a point of the table."""
        x, y = self.context.camera.to_screen(self.piece(where).at if isinstance(where, str) else where)
        assert self.context.camera.viewport.collidepoint(x, y), f"{where} is out of sight"
        return round(x), round(y)

    def point_at(self, where):
        self.move(self.pixel(where))

    def tap(self, where, button=1):
        self.click(self.pixel(where), button)

    def pull(self, start, *points):
        """Starts a drag and leaves the button down."""
        self.app.pass_time(0.5)
        self.press(self.pixel(start))
        for point in points:
            self.point_at(point)

    def march(self, start, *points):
        self.pull(start, *points)
        self.release()

    def click_like(self, words):
        self.click(next(label for label in self.labels() if words in label))

    def card_of(self, name):
        """Whether the side panel shows that piece's card."""
        piece = self.piece(name)
        return name in self.texts() and f"{piece.hp} of {piece.max_hp} hit points" in self.texts()

    def roll(self, *faces):
        self.match.queue_dice(faces)

    @property
    def asked(self):
        return self.match.prompt.piece

    @property
    def orders(self):
        return [entry.order for entry in self.match.entries]


def at_table(*entries, animate=False, size=(1280, 720), **settings):
    """A small mass battle, seen at 20 pixels to the inch round the point (22, 24)."""
    return Player(battle(*entries, **settings), size, (22, 24), animate)
