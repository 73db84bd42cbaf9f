"""A whole LMS in one file. Its download holds `ada@@2@@answer.yaml`, where 2 counts her attempts."""

from grader.classroom.lms.seam import Column, Layout, Lms, Origin, Returned, Row, Sender


def read_gradebook(sheet):
    """It is headed `slate login,out of 8`."""
    first, last = sheet.headings[0], sheet.headings[-1]
    if first != "slate login":
        return None
    rows = [Row(line.index, key=line.cells[0], ids=(line.cells[0],)) for line in sheet.body()]
    return Layout(rows, [Column(1, last, lambda: float(last.removeprefix("out of ")))], is_for_one_assignment=True)


SLATE = Lms(
    name="slate",
    title="Slate",
    read_path=lambda path: Origin.matching("slate", r"(?P<key>\w+)@@(?P<time>\d)(?P<late>!)?@@(?P<file>.*)", path),
    senders=lambda files, rows: [Sender(ids=(each.origin.key,)) for each in files],
    read_gradebook=read_gradebook,
    returned=lambda origin: Returned(f"for-{origin.key}.pdf"),
    gradebook_step="Chalk up {file}.",
    feedback_step="Hand round {file}.",
)
