//! The types that a course defines itself, and what a type comes to as a source spells it.

use itertools::Itertools;

use crate::lang::Language;
use crate::scan::Source;
use crate::value::{Form, Type};

/// No more steps are taken through names that stand for other types, since those may go round.
const MOST_STEPS: usize = 12;
/// Rust's ways to point at a value, which say nothing about the value.
const POINTERS: [&str; 5] = ["&", "&mut ", "Box", "Rc", "RefCell"];
const LINKS_BACK: [&str; 2] = ["prev", "parent"];
/// Beside nodes, such a field would have to agree with them.
const ABOUT_NODES: [&str; 6] = ["size", "len", "length", "count", "tail", "last"];
/// Beside the value of a binary node, such a field counts the nodes of its tree.
const SIZES: [&str; 2] = ["size", "N"];
/// Courses count these in different ways.
const HEIGHTS: [&str; 3] = ["height", "balance", "balanceFactor"];

/// A type as a source writes it. An array or a slice is named `[]`, and a tuple `()`.
#[derive(Debug, Clone, PartialEq)]
pub struct Spelling {
    pub name: String,
    pub parts: Vec<Spelling>,
}

/// What students get of a course's own types, in one language.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct OwnTypes {
    pub definitions: Vec<Definition>,
    /// The files that they receive and do not change, and the classes at the top of those.
    pub given: Vec<Source>,
    pub given_classes: Vec<String>,
    /// The lines that import what the functions and the definitions name.
    pub imports: String,
}

/// A class, a record, a struct, an enum, or another name for a type.
#[derive(Debug, Clone, PartialEq)]
pub struct Definition {
    pub name: String,
    pub variables: Vec<String>,
    /// Only an enum has several. Another name for a type is one case with one field.
    pub alternatives: Vec<Alternative>,
    pub is_alias: bool,
    /// Such as `Node.java:3`.
    pub place: String,
    /// What a stub needs of its text.
    pub text: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Alternative {
    /// It is empty unless the case is an enum's.
    pub name: String,
    pub fields: Vec<(String, Spelling)>,
}

/// What a field is to the type that has it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FieldKind {
    Data,
    /// It leads to another of its kind, or if `may_be_empty`, to none.
    Link {
        may_be_empty: bool,
    },
    Children,
}

impl Spelling {
    pub fn new(name: &str, parts: Vec<Self>) -> Self {
        Self { name: name.to_owned(), parts }
    }

    /// With each of these type variables replaced.
    pub fn replacing(&self, variables: &[String], by: &impl Fn(usize) -> Self) -> Self {
        match variables.iter().position(|variable| *variable == self.name) {
            Some(at) => by(at),
            None => Self::new(
                &self.name,
                self.parts.iter().map(|part| part.replacing(variables, by)).collect(),
            ),
        }
    }
}

/// The definitions that a source can see. An error is a sentence or two for the instructor.
#[derive(Clone, Copy)]
pub struct KnownTypes<'a> {
    pub language: Language,
    pub definitions: &'a [Definition],
}

impl<'a> KnownTypes<'a> {
    pub fn resolve(self, spelling: &Spelling) -> Result<Type, String> {
        self.type_of(spelling, &[])
    }

    /// The type that a type variable is taken to be.
    pub fn any_type(self) -> Spelling {
        Spelling::new(self.language.usual_integer(), Vec::new())
    }

    /// What each of the case's fields is to its type.
    pub fn fields(self, owner: &Definition, case: &Alternative) -> Vec<FieldKind> {
        let link = |spelling: &Spelling| {
            let (target, may_be_empty) = self.within_option(self.expanded(spelling));
            (target.name == owner.name).then_some(FieldKind::Link { may_be_empty })
        };
        let field = |(_, spelling): &(String, Spelling)| {
            let Spelling { name, parts } = self.expanded(spelling);
            let list = Type::spelled(self.language, &name, &[Type::of_fields(Vec::new())]);
            let children =
                matches!((&parts[..], list), ([only], Some(Type::List(_))) if link(only).is_some());
            link(spelling).unwrap_or(if children { FieldKind::Children } else { FieldKind::Data })
        };
        case.fields.iter().map(field).collect()
    }

    /// The name of each link, after that of the type that has it.
    pub fn links(self) -> Vec<[String; 2]> {
        let mut links = Vec::new();
        for owner in self.definitions {
            let fields = owner
                .alternatives
                .iter()
                .flat_map(|case| case.fields.iter().zip(self.fields(owner, case)));
            let own = fields.filter(|(_, field)| matches!(field, FieldKind::Link { .. }));
            links.extend(own.map(|((name, _), _)| [owner.name.clone(), name.clone()]));
        }
        links
    }

    /// What the definition only stands for, if it is an alias, or a struct or an enum that works as one.
    pub fn meaning(self, definition: &Definition) -> Option<Spelling> {
        let cases = definition.alternatives.iter().map(|case| &case.fields[..]);
        let (held, is_optional) = match cases.sorted_by_key(|fields| fields.len()).collect_vec()[..]
        {
            // The harness for a language with `null` sees only a class's own fields.
            [[(_, only)]] if !self.language.has_null() => (only, false),
            [[], [(_, only)]] => (only, true),
            _ => return None,
        };
        let holds_itself = std::iter::successors(Some(held), |outer| outer.parts.first())
            .any(|inner| inner.name == definition.name);
        (!holds_itself).then(|| {
            if is_optional { Spelling::new("Option", vec![held.clone()]) } else { held.clone() }
        })
    }

    fn find(self, name: &str) -> Option<&'a Definition> {
        self.definitions.iter().find(|definition| definition.name == name)
    }

    /// The spelling of a part of the definition, where that is used as `used`.
    fn as_used(self, part: &Spelling, definition: &Definition, used: &Spelling) -> Spelling {
        part.replacing(&definition.variables, &|at| {
            used.parts.get(at).cloned().unwrap_or_else(|| self.any_type())
        })
    }

    /// Without the pointers and other names around it.
    fn expanded(self, spelling: &Spelling) -> Spelling {
        let inner = |outer: &Spelling| match self.find(&outer.name) {
            Some(definition) => Some(self.as_used(&self.meaning(definition)?, definition, outer)),
            None => outer.parts.first().filter(|_| POINTERS.contains(&&*outer.name)).cloned(),
        };
        std::iter::successors(Some(spelling.clone()), inner)
            .take(MOST_STEPS)
            .last()
            .unwrap_or_else(|| spelling.clone())
    }

    /// What an `Option` holds, or else the type itself, and whether there may be nothing in its place.
    fn within_option(self, expanded: Spelling) -> (Spelling, bool) {
        match &expanded.parts[..] {
            [held] if expanded.name == "Option" => (self.expanded(held), true),
            _ => (expanded, self.language.has_null()),
        }
    }

    /// `outer` has the names of the types that it stands within.
    fn type_of(self, spelling: &Spelling, outer: &[&str]) -> Result<Type, String> {
        let whole = self.expanded(spelling);
        let (held, may_be_empty) = self.within_option(whole.clone());
        // `None` is the empty list or tree, unless the type has a case of its own for that.
        let takes_none = |definition: &&Definition| {
            let has_link = |case: &Alternative| {
                self.fields(definition, case).iter().any(|field| *field != FieldKind::Data)
            };
            definition.alternatives.iter().any(has_link)
                && definition.alternatives.iter().all(|case| !case.fields.is_empty())
        };
        let name = whole.name.as_str();
        let defined = self.find(&held.name).filter(takes_none).map(|found| (found, &held));
        match defined.or(self.find(name).map(|found| (found, &whole))) {
            _ if outer.len() > MOST_STEPS => Err(format!("`{name}` is nested too deeply.")),
            Some((definition, _)) if outer.contains(&&*definition.name) => Err(format!(
                "`{}` holds itself in a way that gretel cannot build. The nearest that works is a field of its own type, or a list of them.",
                definition.name
            )),
            Some((definition, used)) => self.defined(definition, used, may_be_empty, outer),
            None => {
                let outer = [outer, &[name]].concat();
                let parts: Vec<Type> =
                    whole.parts.iter().map(|part| self.type_of(part, &outer)).try_collect()?;
                Type::spelled(self.language, name, &parts)
                    .ok_or_else(|| self.language.instead_of(name))
            }
        }
    }

    fn defined(
        self,
        definition: &Definition,
        used: &Spelling,
        may_be_empty: bool,
        outer: &[&str],
    ) -> Result<Type, String> {
        let Definition { name, place, alternatives: cases, .. } = definition;
        let outer = [outer, &[name]].concat();
        let refuse = |flaw: &str, nearest: &str| {
            Err(format!("`{name}` ({place}) {flaw}. The nearest that works is {nearest}."))
        };
        // Each case that has fields, as its item and its links. One without links comes first.
        let (mut filled, mut size_at): (Vec<(Type, Vec<FieldKind>)>, _) = (Vec::new(), None);
        for case in cases.iter().filter(|case| !case.fields.is_empty()) {
            let (mut data, mut names, mut links) = (Vec::new(), Vec::new(), Vec::new());
            for ((field, spelling), kind) in case.fields.iter().zip(self.fields(definition, case)) {
                if kind == FieldKind::Data {
                    let found = self.type_of(&self.as_used(spelling, definition, used), &outer);
                    data.push(found.map_err(|why| {
                        format!("It is the field `{field}` of `{name}` ({place}). {why}")
                    })?);
                    names.push(field.as_str());
                } else if LINKS_BACK.iter().any(|word| field.to_lowercase().starts_with(word)) {
                    return refuse(
                        &format!("has the link `{field}`, which leads back"),
                        "a node without it",
                    );
                } else {
                    links.push(kind);
                }
            }
            if links.len() == 2 && data.len() > 1 {
                if let Some(field) = names.iter().find(|field| HEIGHTS.contains(field)) {
                    let flaw = format!("has the field `{field}`, which must agree with its tree");
                    return refuse(&flaw, "a node without it");
                }
                size_at = (0..data.len())
                    .find(|&at| SIZES.contains(&names[at]) && matches!(data[at], Type::Integer(_)));
            }
            let is_about_nodes = names.iter().any(|field| ABOUT_NODES.contains(field));
            if data.iter().any(|kind| kind.has(Type::is_nodes))
                && (is_about_nodes || !links.is_empty())
            {
                return refuse(
                    "has nodes of another type, beside a link, a size or a tail",
                    "that type of node alone",
                );
            }
            filled.insert(
                if links.is_empty() { 0 } else { filled.len() },
                (Type::of_fields(data), links),
            );
        }
        let empty_cases = cases.len() - filled.len();
        let may_be_empty = may_be_empty || empty_cases == 1;
        let form = |links: &[FieldKind], every_node_has_item: bool| match links {
            [FieldKind::Children] => Some(Form {
                is_binary: false,
                may_be_empty,
                is_full: false,
                every_node_has_item,
                size_at,
            }),
            [FieldKind::Link { may_be_empty: left }, FieldKind::Link { may_be_empty: right }] => {
                Some(Form {
                    is_binary: true,
                    may_be_empty,
                    is_full: !(empty_cases == 1 || *left && *right),
                    every_node_has_item,
                    size_at,
                })
            }
            _ => None,
        };
        let kind = match &filled[..] {
            _ if empty_cases > 1 => None,
            [(item, links)] if links.is_empty() => (empty_cases == 0).then(|| item.clone()),
            [(item, links)] if matches!(links[..], [FieldKind::Link { .. }]) => {
                Some(Type::chain(item.clone(), may_be_empty))
            }
            [(item, links)] => form(links, true).map(|form| Type::tree(item.clone(), form)),
            [(leaf, none), (item, links)]
                if none.is_empty() && (item == leaf || *item == Type::of_fields(Vec::new())) =>
            {
                form(links, item == leaf).map(|form| Type::tree(leaf.clone(), form))
            }
            _ => None,
        };
        kind.map_or_else(
            || refuse(
                "is no linked list, tree or record",
                "a node with one field of its own type, two, or one list of them; an enum may also have an empty case, and a tree a case for its leaves",
            ),
            Ok,
        )
    }
}
