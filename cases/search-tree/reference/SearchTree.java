public class SearchTree {
    /** Adds the key to the search tree as a new leaf, unless the tree has it already. Returns the root. */
    public static TreeNode insert(TreeNode root, int key) {
        if (root == null) return new TreeNode(key);
        if (key < root.key) root.left = insert(root.left, key);
        if (key > root.key) root.right = insert(root.right, key);
        return root;
    }
}
