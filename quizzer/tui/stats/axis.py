def labels_at(labels: dict[int, str]) -> str:
    """A line with each label starting at its place, less any that would touch the one before."""
    line = ""
    for place, label in labels.items():
        if not line or place > len(line):
            line = line.ljust(place) + label
    return line
