"""The rules of spells that count, touch, turn or linger, for the player who asks why."""

from game.engine.views import Rule

SPELL_RULES = {
    "zones": Rule(
        "Zones",
        "A zone is terrain with a duration, and goes by a piece's centre. It acts on those who are in it when it is "
        "cast and on those who enter it, and touches half of a unit's survivors. Its rounds are its caster's goes. "
        "Fliers and burrowers pass it, unless they stop in it.",
        "ruling",
    ),
    "counted spells": Rule(
        "Spells that count creatures",
        "A spell that counts creatures takes the nearest to its point, and one that counts Hit Dice the weakest. It "
        "touches that many of a unit, and a help or a hindrance takes hold if that is half of the survivors.",
        "ruling",
    ),
    "touches and rays": Rule(
        "Touches and rays",
        "A touch or a ray must hit an enemy's touch AC. By our ruling the caster rolls with its best weapon's bonus, "
        "and one roll serves for all of a spell's rays.",
        "core",
    ),
    "turning undead": Rule(
        "Turning undead",
        "It takes 2d6 + level Hit Dice, the nearest first, and spares any that are stronger than the level. A single "
        "piece flees for a minute, or is destroyed at half the level or less, and a unit loses the creatures. In the "
        "old game 2d6 must first reach 7 + 2 x (rank - level), and 2d6 Hit Dice flee.",
        "ruling",
    ),
}
