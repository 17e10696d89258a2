/// A binary search tree. The empty one is `None`.
pub type Tree = Option<Box<Node>>;

#[derive(Debug, Clone, PartialEq)]
pub struct Node {
    pub key: i32,
    pub left: Tree,
    pub right: Tree,
}

pub trait SearchTree {
    /// Adds the key to the search tree as a new leaf, unless the tree has it already. Returns the tree.
    fn insert(&mut self, root: Tree, key: i32) -> Tree;
}

#[derive(Default)]
pub struct Solution;

impl SearchTree for Solution {
    fn insert(&mut self, root: Tree, key: i32) -> Tree {
        let Some(mut node) = root else {
            return Some(Box::new(Node { key, left: None, right: None }));
        };
        if key < node.key {
            node.left = self.insert(node.left, key);
        } else if key > node.key {
            node.right = self.insert(node.right, key);
        }
        Some(node)
    }
}
