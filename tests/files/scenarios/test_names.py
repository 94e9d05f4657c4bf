from game.files.scenarios.names import unique_name, unnumbered


def test_secret_namesakes_get_letters_that_tell_no_count():
    taken = set()
    names = [unique_name("Skeleton", taken, secret=True) for _ in range(30)]
    assert len(set(names)) == 30
    assert {unnumbered(name) for name in names} == {"Skeleton"}
    assert all(name[-1].isalpha() for name in names[:27])
    assert names[1:27] != sorted(names[1:27])
    assert unique_name("Orcs", {"orcs"}) == "Orcs 2"
