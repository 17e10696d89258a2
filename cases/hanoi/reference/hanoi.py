def hanoi(disks: int) -> None:
    """Prints the fewest moves that take a tower of disks from peg A to peg C.

    Each move is a line such as "disk 1: A -> C", and the smallest disk is 1.
    Raises ValueError if the number of disks is negative.
    """
    if disks < 0:
        raise ValueError("there cannot be fewer than 0 disks")
    _move(disks, "A", "C", "B")


def _move(disks, source, target, spare):
    if disks == 0:
        return
    _move(disks - 1, source, spare, target)
    print(f"disk {disks}: {source} -> {target}")
    _move(disks - 1, spare, target, source)
