"""Makes every admin search ignore case in all scripts. SQLite's LIKE does so only in ASCII."""

from typing import Any

from django.db import models
from django.db.models.lookups import IContains


@models.CharField.register_lookup
@models.TextField.register_lookup
class UnicodeIContains(IContains):
    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        if not isinstance(self.rhs, str) or self.rhs.isascii():
            return self.as_sql(compiler, connection)
        # GLOB runs inside SQLite, where `iregex` would call Python for every row.
        column, params = self.process_lhs(compiler, connection)
        return f"{column} GLOB %s", [*params, f"*{''.join(map(_in_any_case, self.rhs))}*"]


def _in_any_case(letter: str) -> str:
    cases = {case for case in (letter, letter.lower(), letter.upper()) if len(case) == 1}
    return f"[{''.join(sorted(cases))}]" if len(cases) > 1 or letter in "*?[" else letter
