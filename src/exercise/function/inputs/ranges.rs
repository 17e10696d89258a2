//! The ranges of one function's parameters. One may depend on another, as in `index=0..a.len`.

use std::borrow::Cow;

use itertools::Itertools;

use crate::value::{Type, Value};

#[derive(Debug, Clone, PartialEq)]
pub struct Ranges {
    /// A range that has a link is not the one in its type.
    pub(super) types: Vec<Type>,
    links: Vec<Link>,
}

/// A range with an end that names another parameter.
#[derive(Debug, Clone, PartialEq)]
struct Link {
    parameter: usize,
    key: String,
    ends: [End; 2],
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct End {
    /// The other parameter, and which of its measures is meant. An empty key is a number itself.
    from: Option<(usize, &'static str)>,
    offset: i64,
}

/// Gives the place of the parameter that has this name.
pub type Named<'a> = &'a dyn Fn(&str) -> Option<usize>;

impl Ranges {
    pub fn new(types: Vec<Type>) -> Self {
        Self { types, links: Vec::new() }
    }

    /// In `text.len=0..8`, the key is `.len`. After an error, the ranges are of no more use.
    pub fn set(
        &mut self,
        at: usize,
        key: &str,
        text: &str,
        named: Named<'_>,
    ) -> Result<(), String> {
        if key == ".len" && matches!(self.types[at], Type::Grid(_)) {
            return [".rows", ".cols"].iter().try_for_each(|key| self.set(at, key, text, named));
        }
        let key = if key == ".len" { self.length_key(at) } else { key };
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        let ends = [self.end(least, named)?, self.end(most.trim_start_matches('='), named)?];
        if ends.iter().any(Option::is_some) {
            self.links.retain(|link| (link.parameter, &*link.key) != (at, key));
        }
        let [Some(least), Some(most)] = ends else { return self.types[at].set(key, text) };
        if least.from.or(most.from).is_none() {
            return self.types[at].set(key, text);
        }
        // Its type must take such a range, and any end that is a plain number.
        let plain = [least, most].into_iter().find(|end| end.from.is_none());
        self.types[at].clone().set(key, &plain.map_or(0, |end| end.offset).to_string())?;
        self.links.push(Link { parameter: at, key: key.to_owned(), ends: [least, most] });
        let is_ordered = self.order().len() == self.types.len();
        if is_ordered { Ok(()) } else { Err("a range cannot depend on itself".to_owned()) }
    }

    /// Reads `3`, `n`, `a.len` or `grid.cols - 1`. `None` if it is nothing like those.
    fn end(&self, text: &str, named: Named<'_>) -> Result<Option<End>, String> {
        let text = text.replace(' ', "").replace("()", "");
        if let Ok(offset) = text.parse() {
            return Ok(Some(End { from: None, offset }));
        }
        let (path, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let (name, measure) = path.split_once('.').unwrap_or((path, ""));
        let Some(other) = named(name).filter(|_| !matches!(path, "sorted" | "distinct")) else {
            let is_path = name.starts_with(char::is_alphabetic) && !measure.is_empty();
            return if is_path { Err(format!("there is no parameter `{name}`")) } else { Ok(None) };
        };
        let key = match (&self.types[other], measure) {
            (Type::Integer(_), "") => "",
            (Type::Grid(_), "cols") => ".cols",
            (Type::Grid(_), "rows" | "len" | "length" | "size") => ".rows",
            (Type::List(_) | Type::Text(_) | Type::Set(_), "len" | "length" | "size") => ".len",
            (Type::Chain(_) | Type::Tree(_), "nodes" | "len" | "length" | "size") => ".nodes",
            _ => return Err(format!("`{path}` is no whole number, and no length such as a.len")),
        };
        let offset = if offset.is_empty() { Ok(0) } else { offset.parse() };
        let offset = offset.map_err(|_| format!("expected an end such as {path}-1"))?;
        Ok(Some(End { from: Some((other, key)), offset }))
    }

    /// The parameters, each after those that its range names. Any that go round in a circle are missing.
    pub(super) fn order(&self) -> Vec<usize> {
        let mut order = Vec::new();
        let is_next = |order: &[usize], at: usize| {
            let links = self.links.iter().filter(|link| link.parameter == at);
            let mut named = links.flat_map(|link| link.ends).filter_map(|end| end.from);
            !order.contains(&at) && named.all(|(other, _)| order.contains(&other))
        };
        while let Some(next) = (0..self.types.len()).find(|&at| is_next(&order, at)) {
            order.push(next);
        }
        order
    }

    /// One parameter's type, with the range that it has beside these arguments. `None` if that is empty.
    pub(super) fn beside(&self, at: usize, arguments: &[Value]) -> Option<Cow<'_, Type>> {
        let mut kind = Cow::Borrowed(&self.types[at]);
        for Link { key, ends, .. } in self.links.iter().filter(|link| link.parameter == at) {
            let [least, most] = ends.map(|end| end.beside(arguments));
            kind.to_mut().set(key, &format!("{}..{}", least?, most?)).ok()?;
        }
        Some(kind)
    }

    pub fn hold(&self, arguments: &[Value]) -> bool {
        let holds = |(at, value)| self.beside(at, arguments).is_some_and(|kind| kind.holds(value));
        arguments.iter().enumerate().all(holds)
    }

    pub fn length_key(&self, at: usize) -> &'static str {
        if self.types[at].is_nodes() { ".nodes" } else { ".len" }
    }

    pub fn is_linked(&self, at: usize, key: &str) -> bool {
        self.links.iter().any(|link| link.parameter == at && link.key == key)
    }

    /// The text of one range, unless it has a link.
    pub fn text(&self, at: usize, key: &str) -> Option<String> {
        let found = self.types[at].ranges().into_iter().find(|(own, _)| own == key);
        found.map(|(_, text)| text).filter(|_| !self.is_linked(at, key))
    }

    /// The least and the most, if it is a range of whole numbers.
    pub fn extent(&self, at: usize, key: &str) -> Option<(i64, i64)> {
        let text = self.text(at, key)?;
        Some((text.split("..").next()?.parse().ok()?, text.rsplit("..").next()?.parse().ok()?))
    }

    pub fn has_word(&self, at: usize, word: &str) -> bool {
        self.types[at].ranges().iter().any(|(_, text)| text == word)
    }

    /// All of them, as an instructor would write them.
    pub fn written(&self, names: &[&str]) -> Vec<String> {
        let end = |&End { from, offset }: &End| match from {
            None => offset.to_string(),
            Some((other, key)) if offset == 0 => format!("{}{key}", names[other]),
            Some((other, key)) => format!("{}{key}{offset:+}", names[other]),
        };
        let of_parameter = |at: usize| {
            let mut ranges = self.types[at].ranges();
            for link in self.links.iter().filter(|link| link.parameter == at) {
                let own = ranges.iter_mut().find(|(key, _)| *key == link.key);
                own.into_iter().for_each(|(_, text)| *text = link.ends.iter().map(end).join(".."));
            }
            ranges.into_iter().map(move |(key, text)| format!("{}{key}={text}", names[at]))
        };
        (0..self.types.len()).flat_map(of_parameter).collect()
    }
}

impl End {
    fn beside(self, arguments: &[Value]) -> Option<i128> {
        let measure = match self.from.map(|(other, key)| (&arguments[other], key)) {
            None => 0,
            Some((Value::Integer(number), _)) => *number,
            Some((grid, ".cols")) => {
                grid.items().first().map_or(0, |row| row.items().len()) as i128
            }
            Some((value, _)) => value.length()? as i128,
        };
        Some(measure + i128::from(self.offset))
    }
}
