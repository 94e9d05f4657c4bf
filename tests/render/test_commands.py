import pytest
from PIL import Image
from pypdf import PdfReader

from game.cli import main
from game.folders import SCENARIOS


@pytest.mark.parametrize("scenario", sorted(path.stem for path in SCENARIOS.glob("*.toml")))
def test_every_built_in_battlefield_is_drawn(scenario, tmp_path):
    assert main(["render", scenario, "-o", str(tmp_path / "table.png"), "--width", "700"]) == 0
    with Image.open(tmp_path / "table.png") as image:
        assert (image.format, image.width) == ("PNG", 700)
        assert image.getcolors(2000) is None


@pytest.mark.parametrize(("name", "kind"), [("стол.JPG", "JPEG"), ("table.webp", "WEBP")])
def test_the_name_chooses_the_format(name, kind, tmp_path):
    assert main(["render", "first", "-o", str(tmp_path / name), "--width", "64"]) == 0
    with Image.open(tmp_path / name) as image:
        assert image.format == kind


def test_an_unknown_format_is_refused(tmp_path, capsys):
    assert main(["render", "first", "-o", str(tmp_path / "table.gif")]) == 1
    assert ".png, .jpg or .webp" in capsys.readouterr().err
    assert not (tmp_path / "table.gif").exists()


def test_a_report_of_a_save(tmp_path):
    assert main(["run", "first", "--seed", "1", "--save", str(tmp_path / "battle.json")]) == 0
    assert main(["report", str(tmp_path / "battle.json"), "-o", str(tmp_path / "report.html")]) == 0
    assert "Still being fought in turn 1" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_counters_on_letter_paper(tmp_path):
    assert main(["counters", "ogre", "-o", str(tmp_path / "counters.pdf"), "--paper", "Letter"]) == 0
    assert list(PdfReader(tmp_path / "counters.pdf").pages[0].mediabox) == [0, 0, 612, 792]


@pytest.mark.parametrize("command", ["render", "report", "counters"])
def test_an_output_that_cannot_be_written_gets_a_message(command, tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main([command, "first", "-o", str(tmp_path / "file" / "out.png")]) == 1
    assert "out.png" in capsys.readouterr().err
