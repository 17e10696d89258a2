class Tree:
    """A node of a binary tree. A child that is missing is None."""

    def __init__(self, value, left=None, right=None):
        self.value = value
        self.left = left
        self.right = right
