def labels_at(labels: dict[int, str]) -> str:
    """Starts each label at its place, and leaves out any that would touch the one before."""
    line = ""
    for place, label in labels.items():
        if not line or place > len(line):
            line = line.ljust(place) + label
    return line
