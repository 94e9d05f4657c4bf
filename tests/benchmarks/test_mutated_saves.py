"""No damaged save may open and then fail in play. The suite tries only the first few of these."""

from tests.files.saves.mutations import trial


def test_2000_mutations(tmp_path):
    opened = sum(trial(seed, tmp_path, 12) for seed in range(2000))
    print(f"\n{2000 - opened:,} were refused, and {opened:,} opened and played on")
    assert 0 < opened < 2000
