"""What a row finds, and how it is printed."""

from dataclasses import dataclass
from typing import Protocol

LAYOUT = "{:13} {:42} {:>9} {:>9} {:>6} {:>7}  {:6}  {}"
HEADING = LAYOUT.format("row", "work", "judge", "baseline", "ratio", "target", "result",
                        "others (ratio to the baseline)")


class Figure(Protocol):
    def is_missed(self) -> bool: ...

    def line(self, row: str) -> str: ...


def format_time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.2f} ms"


@dataclass(frozen=True)
class Timing:
    work: str
    seconds: dict[str, float]  # of "judge", "baseline" and any others
    target: float | None = None

    def ratio(self, name: str) -> float:
        return self.seconds[name] / self.seconds["baseline"]

    def is_noise(self) -> bool:
        """Some times are differences, which a busy machine can push below zero."""
        return min(self.seconds["judge"], self.seconds["baseline"]) <= 0

    def is_missed(self) -> bool:
        return self.target is not None and (self.is_noise() or self.ratio("judge") > self.target)

    def result(self) -> str:
        if self.target is None:
            return ""
        if self.is_noise():
            return "noise"
        return "missed" if self.is_missed() else "met"

    def line(self, row: str) -> str:
        others = [f"{name} {format_time(seconds)} ({self.ratio(name):.2f})"
                  for name, seconds in self.seconds.items() if name not in ("judge", "baseline")]
        return LAYOUT.format(
            row, self.work, format_time(self.seconds["judge"]),
            format_time(self.seconds["baseline"]), f"{self.ratio('judge'):.3f}",
            "" if self.target is None else f"{self.target:.2f}", self.result(),
            ", ".join(others)).rstrip()


@dataclass(frozen=True)
class Memory:
    work: str
    mib: float
    target_mib: int

    def is_missed(self) -> bool:
        return self.mib >= self.target_mib

    def line(self, row: str) -> str:
        return LAYOUT.format(row, self.work, f"{self.mib:.1f} MiB", "", "",
                             f"{self.target_mib} MiB", "missed" if self.is_missed() else "met",
                             "").rstrip()


@dataclass(frozen=True)
class Amount:
    """A time in seconds, or a count, that has no baseline."""
    work: str
    value: float | int
    at_most: float | int | None = None

    def is_missed(self) -> bool:
        return self.at_most is not None and self.value > self.at_most

    def line(self, row: str) -> str:
        def show(value: float | int) -> str:
            return format_time(value) if isinstance(value, float) else str(value)

        verdict = "missed" if self.is_missed() else "met"
        target, result = ("", "") if self.at_most is None else (show(self.at_most), verdict)
        return LAYOUT.format(row, self.work, show(self.value), "", "", target, result, "").rstrip()
