"""A driver that knows the editor's table."""

from tests.ui.driver import Driver


class Hands(Driver):
    @property
    def editor(self):
        return self.app.screens[0].editor

    @property
    def path(self):
        return self.app.screens[0].file.origin.path

    @property
    def scenario(self):
        return self.editor.doc.scenario

    @property
    def pieces(self):
        return self.editor.doc.board.pieces

    def at(self, x, y):
        """The pixel of a point of the table."""
        self.frame(0)
        return self.editor.camera.to_screen((x, y))

    def stroke(self, *points):
        """Drags through points of the table."""
        self.app.pass_time(0.5)
        self.press(self.at(*points[0]))
        for point in points[1:]:
            self.move(self.at(*point))
        self.release()

    def put(self, creature, x, y):
        """Finds a creature by its name, and drags it onto the table."""
        self.key("ctrl+f")
        self.type(creature)
        self.drag(creature, self.at(x, y))

    def enter(self, label, text, nth=0):
        self.fill(label, text, nth)
        self.key("enter")

    def muster(self):
        """The least that can be played."""
        width, depth = self.scenario.board
        self.put("Ogre", width / 2, depth * 0.625)
        self.click(self.scenario.sides[1].name)
        self.put("Troll", width / 2, depth * 0.375)

    def save_as(self, name):
        self.key("ctrl+shift+s")
        self.enter("File name", str(name))
        return self.path
