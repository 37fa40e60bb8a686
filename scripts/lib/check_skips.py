"""check_skips.py RESULTS: fails if CTest's JUnit file has a test that was skipped and should have run."""

import sys
from xml.etree import ElementTree

# The reference data is not in any package, and tests give this reason only when it is absent.
EXCUSE = "needs the reference data"


def main(results: str) -> int:
    skipped = [case for case in ElementTree.parse(results).iter("testcase") if case.get("status") not in ("run", "fail")]
    unexcused = [case for case in skipped if EXCUSE not in case.findtext("system-out", "")]
    for case in unexcused:
        print(f"{case.get('name')} should have run:\n{case.findtext('system-out', '')}", file=sys.stderr)
    return 1 if unexcused else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
