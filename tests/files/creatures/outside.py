"""Outside data, which lies beside the checkout and is not part of it."""

from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[4] / "shared" / "data"

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the outside data is not beside the checkout")
