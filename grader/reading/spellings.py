"""How a point, or several run together, may be spelt: `AB`, `ab`, `p1p2`, `3` for `p3`, or `(4, 10)`."""

import re
from fractions import Fraction
from functools import cached_property
from os.path import commonprefix

from exercises.files.errors import InputError, quoted
from solutions_engine.clusters import Cluster
from solutions_engine.problem import Problem

MAX_RUN = 1000  # characters of names run together
_MOST_READINGS = 8
_NUMBER = r"-?\d{1,20}(?:\.\d{1,20})?"
COORDINATES = rf"[(\[] ?{_NUMBER}(?: ?[,; ] ?{_NUMBER})+ ?[)\]]"


class Spellings:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.known = {label: 1 << i for i, label in enumerate(problem.labels)}  # and the student's own names
        self.made: list[Cluster] = []  # by the student's merges, in order
        self._readings_of: dict[str, list[Cluster]] = {}  # a cluster's name comes again in each later row

    def give_name(self, name: str, cluster: Cluster) -> None:
        self.known[name] = cluster
        self._readings_of.clear()

    def is_name(self, text: str) -> bool:
        return text in self.known or text.lower() in self._loose

    def is_spelt(self, run: str, exactly: bool = False) -> bool:
        return bool(_readings(run, self.known) or (not exactly and _readings(run.lower(), self._loose)))

    def cluster(self, run: str) -> Cluster:
        """One name, or several run together. A whole label outranks a run that spells the same."""
        if whole := self.known.get(run):
            return whole
        readings = self._readings_of.get(run) or self._readings_of.setdefault(run, self._all_readings(run))
        if len(readings) > 1:
            readings = [cluster for cluster in readings if cluster in self.made] or readings
        if len(readings) > 1:
            choices = " or ".join(f"{{{', '.join(self.problem.labels_of(cluster))}}}" for cluster in readings[:2])
            raise InputError(f"{quoted(run)} could mean {choices}.", "Put commas between the names.")
        if not readings:
            raise self.unknown(run)
        return readings[0]

    def _all_readings(self, run: str) -> list[Cluster]:
        if readings := _readings(run, self.known):
            return readings
        whole = self._loose.get(run.lower()) or self.values.get(run)
        return [whole] if whole else _readings(run.lower(), self._loose)

    def point_at(self, coordinates: str) -> Cluster:
        """0 if the brackets hold something else, such as the numbers of two points."""
        numbers = re.findall(_NUMBER, coordinates)
        place, points = tuple(map(Fraction, numbers)), self.problem.points or ((),)
        if self._has_numeric_labels or len(place) != len(points[0]):
            return 0
        if points.count(place) == 1:
            return 1 << points.index(place)
        if place in points:
            raise InputError(f"Several points lie at {coordinates}.", "Use their names.")
        if all(map(self.is_name, numbers)):
            return 0
        raise self.unknown(coordinates)

    def unknown(self, text: str) -> InputError:
        labels, noun = self.problem.labels, self.problem.noun
        listed = ", ".join(labels[:20]) + (", ..." if len(labels) > 20 else "")
        return InputError(
            f"This exercise has no {noun.one} or cluster {quoted(text)}.", f"Its {noun.many} are {listed}."
        )

    @cached_property
    def values(self) -> dict[str, Cluster]:
        """On a line, a point goes by its value."""
        points = self.problem.points
        if not points or len(points[0]) > 1 or self._has_numeric_labels:
            return {}
        alone = [(float(p[0]), 1 << i) for i, p in enumerate(points) if points.count(p) == 1]
        forms = ("{:.15g}", "{:.1f}", "{:.2f}")
        return {text: point for x, point in alone for form in forms if float(text := form.format(x)) == x}

    @cached_property
    def _has_numeric_labels(self) -> bool:
        return any(re.fullmatch(_NUMBER, label) for label in self.problem.labels)

    @cached_property
    def _loose(self) -> dict[str, Cluster]:
        """Names in lower case, with `_` for a space as in Newick, and `3` for `p3`, wherever they fit one point."""
        labels = self.problem.labels
        lowered = [label.lower() for label in labels]
        names = {label: 1 << i for i, label in enumerate(lowered) if lowered.count(label) == 1}
        names = {name.replace(" ", "_"): point for name, point in names.items()} | names
        prefix = len(commonprefix(labels).rstrip("0123456789"))
        if prefix and not self.values and all(label[prefix:].isdigit() for label in labels):
            names |= {label[prefix:]: 1 << i for i, label in enumerate(labels)}
        return names


def _readings(run: str, names: dict[str, Cluster]) -> list[Cluster]:
    """The clusters that a run can spell without using a point twice (a few of them, if there are many)."""
    lengths = set(map(len, names))
    reached: dict[int, list[Cluster]] = {0: [0]}  # what the run can mean, up to each place in it
    for start in range(len(run) if len(run) <= MAX_RUN else 0):
        for length in lengths:
            point = names.get(run[start : start + length], 0)
            for cluster in reached.get(start, [])[:_MOST_READINGS] if point else ():
                if not point & cluster and cluster | point not in reached.setdefault(start + length, []):
                    reached[start + length].append(cluster | point)
    return sorted(reached.get(len(run), ()))
