"""What the tests share. They run on the installed package."""

import os
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[3]
PUBLISHED = REPOSITORY.parent / "shared/conformance/published-ini"
# `BETZA_CASES=10` plays ten times the games.
CASES = int(os.environ.get("BETZA_CASES", "1"))
