"""tidy.py CLANG_TIDY BUILD_DIR FILE...: runs clang-tidy on each file whose result could have changed.

A clean result is remembered in the user's cache folder. It stands for as long as the file, every header that it
read, its compile command, the configuration and the tool stay the same. Run it from the top of the checkout.
"""

import functools
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# As the shell and CMake spell it, with any symbolic links.
CHECKOUT = Path(os.environ["PWD"])
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "n64opt-dev" / "tidy"
# Results for a branch that has been left for a month are not likely to be needed again.
KEEP_SECONDS = 30 * 24 * 60 * 60


@functools.cache
def digest_of(path: str) -> str:
    try:
        return hashlib.sha256(Path(path).read_bytes()).hexdigest()
    except FileNotFoundError:
        return ""


def portable(text: str) -> str:
    """Takes the checkout's own path out, so that one clone can use another's results."""
    return re.sub(re.escape(str(CHECKOUT)) + r"(?![\w.-])", ".", text)


def files_in_rule(rule: str) -> list[str]:
    """The prerequisites of a rule for Make, in which a backslash continues a line or keeps a space."""
    prerequisites = rule.replace("\\\n", " ").split(": ", 1)[1]
    return [word.replace("\\ ", " ") for word in re.findall(r"(?:\\ |\S)+", prerequisites)]


class Linter:
    def __init__(self, tool: str, build: Path) -> None:
        self.tool = tool
        self.build = build
        # The lines after the version describe the processor.
        self.version = re.findall(r".*version.*", subprocess.check_output([tool, "--version"], text=True))
        database = json.loads((build / "compile_commands.json").read_text())
        self.commands = {portable(entry["file"]): portable(entry["command"]) for entry in database}

    def entry_of(self, source: str) -> Path:
        """Its name stands for all that is known before the file is parsed, and it holds the headers' digests."""
        configs = [digest_of(str(folder / ".clang-tidy")) for folder in Path(source).parents]
        key = [self.version, digest_of(__file__), configs, self.commands[f"./{source}"], digest_of(source)]
        return CACHE / hashlib.sha256(json.dumps(key).encode()).hexdigest()

    def is_known_clean(self, source: str) -> bool:
        entry = self.entry_of(source)
        try:
            headers: dict[str, str] = json.loads(entry.read_text())
        except (OSError, ValueError):
            return False
        entry.touch()
        return all(digest_of(path) == digest for path, digest in headers.items())

    def check(self, source: str) -> bool:
        with tempfile.NamedTemporaryFile("r") as rule:
            # clang-tidy drops -MD from a command, but not this spelling of it.
            command = [self.tool, "-p", str(self.build), "--quiet", f"--extra-arg=-Wp,-MD,{rule.name}", source]
            ran = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
            if ran.returncode != 0:
                print(ran.stdout or f"clang-tidy failed on {source}", flush=True)
                return False
            read = [portable(str(self.build / path)) for path in files_in_rule(Path(rule.name).read_text())]

        # A precompiled header holds its own path. The headers that it was made from are in the list too.
        headers = {path: digest_of(path) for path in read if not path.endswith(".pch")}
        self.entry_of(source).write_text(json.dumps(headers))
        return True


def forget_old_results() -> None:
    for entry in CACHE.iterdir():
        if entry.stat().st_mtime < time.time() - KEEP_SECONDS:
            entry.unlink(missing_ok=True)


def main(tool: str, build: str, *files: str) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    linter = Linter(tool, CHECKOUT / build)
    sources = [os.path.relpath(file) for file in files]
    for source in sources:
        if f"./{source}" not in linter.commands:
            sys.exit(f"No target compiles {source}")

    # Digests are taken before any check begins, so a file that is saved meanwhile is checked again next time.
    for path in subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard", "*.h"], text=True).splitlines():
        digest_of(f"./{path}")
    stale = [source for source in sources if not linter.is_known_clean(source)]
    print(f"clang-tidy: checking {len(stale)} of {len(sources)} files", flush=True)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = list(pool.map(linter.check, stale))
    forget_old_results()
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
