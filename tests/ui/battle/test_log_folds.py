import random

from game.board.events import Attacked, HitPointsChanged, Noted, StateChanged
from game.control.battle_log import LogLine
from game.engine.orders import MakeAttack
from game.files.creatures import find_creature
from game.ui.battle.panels.log_rows import LogRows
from tests.fields import foe, table, unit
from tests.ui.battle.player import at_table

BOARD = table(unit("A", 10, 30), unit("B", 20, 30), unit("C", 30, 30), foe("Foe", 20, 10))


def shot(name, hit, kind="ranged", target="Foe"):
    return Attacked(name, target, kind, hit, text=f"{name} rolled")


def wound(lost, left):
    return HitPointsChanged("Foe", -lost, left, text="wound")


def shown(*events):
    folds = LogRows()
    folds.update(BOARD, [LogLine(0, number, event) for number, event in enumerate(events)], len(events))
    return [row.summary or row.line.event.text for row in folds.rows]


def test_a_volley_is_one_row_and_a_death_stays_in_sight():
    events = shot("A", True), Noted("A", text="roll"), wound(3, 4), shot("B", False), shot("C", True), wound(6, -2)
    death = StateChanged("Foe", "destroyed", text="destroyed")
    assert shown(*events, death) == ["A and 2 others shot at Foe: 2 of 3 hit, for 9 (0 left).", "destroyed"]


def test_a_single_attack_and_the_blows_of_different_pieces_are_not_folded():
    assert shown(shot("A", True, "melee"), wound(1, 1), shot("B", False, "melee")) == ["A rolled", "wound", "B rolled"]
    assert shown(shot("A", False), shot("A", False)) == ["A shot at Foe: none of 2 hit."]


def asleep(name):
    return Noted(name, text=f"{name} could not act: asleep.")


def test_the_same_note_of_three_friends_is_one_row():
    assert shown(*map(asleep, ("A", "B", "C", "Foe"))) == ["A and 2 others could not act: asleep.", asleep("Foe").text]
    assert shown(asleep("A"), asleep("B")) == [asleep("A").text, asleep("B").text]


def test_rows_that_follow_play_and_undo_are_those_made_afresh():
    dice, lines, folds = random.Random(1), [], LogRows()
    for step in range(400):
        if dice.random() < 0.15:
            del lines[-dice.randint(1, 4) :]
        event = dice.choice([shot("A", True), shot("A", True), shot("B", False), wound(1, 5), Noted("A", text="roll")])
        lines.append(LogLine(step, 0, asleep("ABC"[step % 3]) if dice.random() < 0.4 else event))
        count, afresh = max(0, len(lines) - dice.choice([0, 0, 0, 3])), LogRows()
        folds.update(BOARD, lines, count)
        afresh.update(BOARD, lines, count)
        assert folds.rows == afresh.rows


def test_a_click_opens_a_routine_and_another_folds_it():
    p = at_table(unit("Trolls", 20, 30, creature=find_creature("troll")), foe("Foes", 20, 25, 180))
    p.match.queue_dice([1, 1, 1])
    p.context.give(MakeAttack("Trolls", "Foes"))
    p.settle()
    summary = "Trolls attacked Foes: none of 3 hit."
    for rolls in (0, 3, 0):
        assert sum("Trolls attacked Foes with" in label for label in p.labels()) == rolls
        p.click(summary)
