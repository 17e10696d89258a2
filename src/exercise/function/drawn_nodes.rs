//! The pictures of the linked lists and trees in a run, as the JSON has them.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::answer::{Answer, Part};
use super::table::Row;
use crate::contract::Declaration;
use crate::text::{one_line, shorten};
use crate::value::{Type, Value, in_notation};

/// Nothing with more nodes is drawn.
const MOST_NODES: usize = 40;
const LONGEST_LABEL: usize = 16;
/// Drawings stand side by side in text if they fit in this many characters.
const WIDEST_TEXT: usize = 96;
const GAP: usize = 4;

/// A linked list or a tree that a function was given, or should have given, or gave.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct DrawnNodes {
    pub title: String,
    /// Each comes after its parent. Those of a list are all in one row.
    pub nodes: Vec<DrawnNode>,
    pub is_list: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct DrawnNode {
    /// Its item, or `null` where a missing node is worth showing, or where its link leads back to.
    pub label: String,
    /// The place of the node that links to it.
    pub parent: Option<usize>,
    /// Its depth, and the middle of its label, counted in characters.
    pub row: usize,
    pub column: usize,
    /// Whether the expected one and the student's differ here.
    pub differs: bool,
}

impl DrawnNodes {
    /// Those among the arguments, and both sides of each wrong part that is one. `checked` are the parts that a checker judges.
    pub(super) fn all(
        row: &Row,
        actual: Option<&Answer>,
        wrong: &[Part],
        checked: &[Part],
        declared: &Declaration,
    ) -> Vec<Self> {
        let given = declared.parameters.iter().zip(&row.input.arguments);
        let mut all = Vec::from_iter(given.filter_map(|(each, value)| {
            Self::of(format!("Given {}", each.name), &each.typed.kind, value, value)
        }));
        for (part, actual) in wrong.iter().filter_map(|&part| Some((part, actual?))) {
            let (name, typed) = match (part, &declared.result) {
                (Part::Argument(at), _) => (
                    format!("{} afterwards", declared.parameters[at].name),
                    &declared.parameters[at].typed,
                ),
                (Part::Result, Some(result)) => ("result".to_owned(), result),
                _ => continue,
            };
            let [ours, theirs] = [&row.answer, actual].map(|answer| answer.part(part, &row.input));
            // Where several answers are right, a difference need not be a mistake.
            let (start, [for_ours, for_theirs]) = match checked.contains(&part) {
                true => ("One right", [&ours, &theirs]),
                false => ("Expected", [&theirs, &ours]),
            };
            let both = Self::of(format!("{start} {name}"), &typed.kind, &ours, for_ours)
                .zip(Self::of(format!("Your {name}"), &typed.kind, &theirs, for_theirs));
            all.extend(both.into_iter().flat_map(<[Self; 2]>::from));
        }
        for node in all.iter_mut().flat_map(|drawn| &mut drawn.nodes) {
            node.label = in_notation(declared.language, &node.label);
        }
        all
    }

    /// It is marked where it differs from `other`.
    fn of(title: String, kind: &Type, value: &Value, other: &Value) -> Option<Self> {
        let mut drawn = Self { title, nodes: Vec::new(), is_list: matches!(kind, Type::Chain(_)) };
        match (kind, value) {
            _ if value.length() > Some(MOST_NODES) || value.parts().len() > MOST_NODES => {
                return None;
            }
            (Type::Chain(_), Value::Chain(_) | Value::Null) => drawn.add_list(value, other),
            (Type::Tree(trees), Value::Tree(_) | Value::Null) => {
                _ = drawn.add_tree([value, other], trees.form.is_binary, None, 0)
            }
            _ => return None,
        }
        Some(drawn)
    }

    /// Adds a node whose label begins at the column `left`, and gives the column after the label.
    fn add(
        &mut self,
        item: &Value,
        other: Option<&Value>,
        parent: Option<usize>,
        left: usize,
    ) -> usize {
        let row = parent.filter(|_| !self.is_list).map_or(0, |parent| self.nodes[parent].row + 1);
        let (label, differs) =
            (one_line(&shorten(&item.to_string(), LONGEST_LABEL)), other != Some(item));
        // There is room for the marks either way, so that trees of one shape look alike.
        let width = label.chars().count() + 2;
        self.nodes.push(DrawnNode { label, parent, row, column: left + width / 2, differs });
        left + width
    }

    fn add_list(&mut self, list: &Value, other: &Value) {
        let with_end = |list: &Value| {
            let end = list.cycle().is_none().then_some(Value::Null);
            list.parts().iter().cloned().chain(end).collect_vec()
        };
        let (other, mut left) = (with_end(other), 0);
        for (at, item) in with_end(list).iter().enumerate() {
            left = self.add(item, other.get(at), at.checked_sub(1), left) + 2;
        }
    }

    /// Adds a tree that begins at the column `left`, and gives the column after it.
    fn add_tree(
        &mut self,
        [tree, other]: [&Value; 2],
        is_binary: bool,
        parent: Option<usize>,
        left: usize,
    ) -> usize {
        let [(item, ours), (other_item, theirs)] =
            [tree, other].map(|tree| tree.as_node().unwrap_or((tree, &[])));
        let own = self.nodes.len();
        let width = self.add(item, Some(other_item), parent, left) - left;
        let (mut next, mut columns) = (left, Vec::new());
        let count =
            if tree.as_node().is_some() { ours.len().max(theirs.len()).min(MOST_NODES) } else { 0 };
        for at in 0..count {
            let pair = [ours, theirs].map(|children| children.get(at).unwrap_or(&Value::Null));
            // A binary node stands between its two sides.
            if is_binary && at == 1 {
                self.nodes[own].column = next.saturating_sub(1).max(left) + width / 2;
                next = self.nodes[own].column + width.div_ceil(2) - 1;
            }
            if pair != [&Value::Null; 2] || !is_binary && at < ours.len() {
                let child = self.nodes.len();
                next = self.add_tree(pair, is_binary, Some(own), next);
                columns.push(self.nodes[child].column);
            }
        }
        if let Some((first, last)) = columns.first().zip(columns.last()).filter(|_| !is_binary) {
            self.nodes[own].column = first.midpoint(*last).max(left + width / 2);
        }
        next.max(self.nodes[own].column + width.div_ceil(2))
    }

    pub fn has_difference(&self) -> bool {
        self.nodes.iter().any(|node| node.differs)
    }

    /// How many columns and rows it takes.
    pub fn size(&self) -> (usize, usize) {
        let right = self.nodes.iter().map(|node| node.column + node.width().div_ceil(2)).max();
        (right.unwrap_or(0), self.nodes.iter().map(|node| node.row + 1).max().unwrap_or(0))
    }

    /// Each link, as the node that it leaves and the one that it reaches.
    pub fn links(&self) -> impl Iterator<Item = (&DrawnNode, &DrawnNode)> {
        self.nodes.iter().filter_map(|node| Some((self.nodes.get(node.parent?)?, node)))
    }

    /// Lists stand one above another, and trees side by side if they fit.
    pub fn to_text(all: &[Self]) -> String {
        let (lists, trees): (Vec<&Self>, Vec<&Self>) = all.iter().partition(|each| each.is_list);
        let title_width =
            lists.iter().map(|list| list.title.chars().count() + 1).max().unwrap_or(0);
        let mut lines = Vec::from_iter(lists.iter().map(|list| {
            format!(
                "{:title_width$}  {}",
                list.title.clone() + ":",
                list.nodes.iter().map(DrawnNode::marked).join(" -> ")
            )
        }));
        let (mut top, mut left) = (lines.len(), 0);
        for block in trees.iter().map(|tree| tree.lines()) {
            let width = block.iter().map(|line| line.chars().count()).max().unwrap_or(0);
            if left > 0 && left + width > WIDEST_TEXT {
                (top, left) = (lines.len() + 1, 0);
            }
            lines.resize(lines.len().max(top + block.len()), String::new());
            for (line, more) in lines[top..].iter_mut().zip(block) {
                *line = format!("{line:left$}{more}");
            }
            left += width + GAP;
        }
        lines.extend(
            all.iter()
                .any(Self::has_difference)
                .then(|| "The «marks» show where they differ.".to_owned()),
        );
        lines.iter().map(|line| line.trim_end()).join("\n")
    }

    /// A tree's title, and then a line for each row of nodes, with the branches between them.
    fn lines(&self) -> Vec<String> {
        let (width, rows) = self.size();
        let mut canvas = vec![vec![' '; width + 1]; 2 * rows];
        for (at, node) in self.nodes.iter().enumerate() {
            let label = node.marked();
            let start = node.column.saturating_sub(label.chars().count() / 2);
            canvas[2 * node.row]
                .iter_mut()
                .skip(start)
                .zip(label.chars())
                .for_each(|(cell, letter)| *cell = letter);
            let below = self
                .nodes
                .iter()
                .filter(|child| child.parent == Some(at))
                .map(|child| child.column)
                .collect_vec();
            let span = below.iter().chain([&node.column]).minmax().into_option();
            let Some((&first, &last)) = span.filter(|_| !below.is_empty()) else { continue };
            for column in first..=last {
                let signs = match (column == node.column, below.contains(&column)) {
                    (true, true) => ['│', '├', '┤', '┼'],
                    (true, false) => ['│', '└', '┘', '┴'],
                    (false, true) => ['│', '┌', '┐', '┬'],
                    (false, false) => ['─'; 4],
                };
                canvas[2 * node.row + 1][column] =
                    signs[usize::from(column < last) + 2 * usize::from(column > first)];
            }
        }
        canvas.pop();
        let lines = canvas.iter().map(|line| String::from_iter(line).trim_end().to_owned());
        [self.title.clone() + ":"].into_iter().chain(lines).collect()
    }
}

impl DrawnNode {
    /// In characters, with the room for its marks.
    pub fn width(&self) -> usize {
        self.label.chars().count() + 2
    }

    fn marked(&self) -> String {
        if self.differs { format!("«{}»", self.label) } else { self.label.clone() }
    }
}
