/** One node of a binary search tree. The empty tree is null. */
public class TreeNode {
    public int key;
    public TreeNode left, right;

    public TreeNode(int key) {
        this.key = key;
    }
}
