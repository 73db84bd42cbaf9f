"""Running a class: from an LMS download to a gradebook, feedback to return, and a report."""
