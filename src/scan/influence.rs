//! Follows what each statement can affect, to tell a loop that only prints from one that searches.
//!
//! It is a graph of "may affect". A statement affects the statements within it, the variables that
//! it writes, and whatever the functions that it calls do. A variable affects the statements that
//! read it. Two nodes are the ends that matter: the search, and the printed text.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Outline;
use super::calls::{Calls, reachable_from};
use super::effects::{self, Write};
use super::statements::{Destination, Statement, statements};
use super::variables::Variables;
use crate::contract::Contract;

/// Where a value is kept. A local variable is known by the index of its declaration, and a field or
/// a static by its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Storage<'a> {
    Local(usize),
    Named(&'a str),
}

/// Something that can affect, or be affected by, something else. The numbers are the indexes of
/// statements and functions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node<'a> {
    Search,
    Print,
    /// Whether a statement runs, and what it works out.
    Statement(usize),
    /// Whether the rest of a function runs.
    Body(usize),
    /// What a statement or a function does that can be seen from outside its function. These are
    /// kept apart from results, so that a helper used by both a printer and the search joins neither
    /// to the other.
    EffectsOfStatement(usize),
    EffectsOfFunction(usize),
    ValueOfStatement(usize),
    ResultOfFunction(usize),
    Read(Storage<'a>),
    /// A change within the array or object that a variable refers to, which its aliases share.
    Contents(Storage<'a>),
    /// A call of the closure that a parameter holds.
    Callback(usize),
}

pub struct Influence<'a> {
    /// For each token, its statement and that statement's function.
    statement_of: HashMap<usize, (usize, usize)>,
    searching: HashSet<Node<'a>>,
    printing: HashSet<Node<'a>>,
}

impl<'a> Influence<'a> {
    /// `reached` holds the solving functions `roots` and all that they call.
    pub fn of(
        outline: &'a Outline<'a>,
        variables: &'a Variables<'a>,
        calls: &'a Calls,
        contract: &'a Contract,
        roots: &[usize],
        reached: &HashSet<usize>,
    ) -> Self {
        let all = statements(outline, reached.iter().copied());
        let statement_of = all.iter().enumerate().flat_map(|(index, statement)| {
            statement.own.iter().map(move |&at| (at, (index, statement.function)))
        });
        let mut graph = Graph {
            outline,
            variables,
            calls,
            contract,
            searchers: calls
                .reaching(outline, |at| effects::searches(&outline.tokens, at, contract)),
            statement_of: statement_of.collect(),
            parameters: HashMap::new(),
            passed_on: HashMap::new(),
            causes: HashMap::new(),
        };
        graph.add_variables(roots);
        reached.iter().for_each(|&function| graph.add_function(function, roots));
        let mut loops_around: Vec<Option<[usize; 2]>> = Vec::with_capacity(all.len());
        for (index, statement) in all.iter().enumerate() {
            let outer = statement.parent.and_then(|parent| loops_around[parent]);
            let is_loop = statement
                .own
                .iter()
                .any(|&at| outline.syntax().is_loop_keyword(&outline.tokens, at));
            let outermost = outer.map_or(index, |[_, outermost]| outermost);
            loops_around.push(if is_loop { Some([index, outermost]) } else { outer });
            graph.add_statement(index, statement, loops_around[index]);
        }
        let leading_to = |end: Node<'a>| {
            reachable_from([end], |node| graph.causes.get(&node).into_iter().flatten().copied())
        };
        let (searching, printing) = (leading_to(Node::Search), leading_to(Node::Print));
        Self { statement_of: graph.statement_of, searching, printing }
    }

    /// Whether the statement with this token, or its whole function, prints and leaves the search alone.
    pub fn only_prints(&self, at: usize) -> bool {
        self.statement_of.get(&at).is_some_and(|&(statement, function)| {
            [Node::Statement(statement), Node::Body(function)]
                .iter()
                .any(|node| self.printing.contains(node) && !self.searching.contains(node))
        })
    }
}

struct Graph<'a> {
    outline: &'a Outline<'a>,
    variables: &'a Variables<'a>,
    calls: &'a Calls,
    contract: &'a Contract,
    /// The functions that change the input or call a solving method.
    searchers: HashSet<usize>,
    statement_of: HashMap<usize, (usize, usize)>,
    /// Where each parameter is declared, by its function and its position.
    parameters: HashMap<(usize, usize), usize>,
    /// For each token of an argument whose value is followed into the called function: the
    /// declaration of the parameter that receives it.
    passed_on: HashMap<usize, usize>,
    /// For each node, the nodes that affect it.
    causes: HashMap<Node<'a>, Vec<Node<'a>>>,
}

impl<'a> Graph<'a> {
    fn link(&mut self, cause: Node<'a>, effect: Node<'a>) {
        self.causes.entry(effect).or_default().push(cause);
    }

    fn storage(&self, at: usize) -> Storage<'a> {
        let named = Storage::Named(self.outline.tokens.text(at));
        self.variables.at(at).map_or(named, |variable| Storage::Local(variable.at))
    }

    /// Notes that changing the contents of `alias` also changes the variable that the tokens name,
    /// if they name one.
    fn add_alias(&mut self, alias: Storage<'a>, tokens: &Range<usize>) {
        if let Some(at) = effects::referred_to(&self.outline.tokens, tokens) {
            self.link(Node::Contents(alias), Node::Contents(self.storage(at)));
            self.link(Node::Contents(alias), Node::Read(self.storage(at)));
        }
    }

    fn add_variables(&mut self, roots: &[usize]) {
        for variable in self.variables.all() {
            let storage = Storage::Local(variable.at);
            self.add_alias(storage, &variable.value);
            if let Some((function, position)) = variable.parameter {
                self.parameters.insert((function, position), variable.at);
                // Changing an array that the solver was given is searching: in Java, that is how
                // cells are marked.
                if roots.contains(&function) {
                    self.link(Node::Contents(storage), Node::Search);
                }
            }
        }
    }

    fn add_function(&mut self, function: usize, roots: &[usize]) {
        let result = Node::ResultOfFunction(function);
        self.link(Node::Body(function), result);
        if roots.contains(&function) {
            self.link(result, Node::Search);
        } else if effects::returns_text(self.outline, function) {
            self.link(result, Node::Print);
        }
    }

    /// `loops` are the nearest and the outermost loop around it.
    fn add_statement(&mut self, index: usize, statement: &Statement, loops: Option<[usize; 2]>) {
        let (node, effects) = (Node::Statement(index), Node::EffectsOfStatement(index));
        let (value, function) = (Node::ValueOfStatement(index), statement.function);
        self.link(node, effects);
        self.link(node, value);
        self.link(statement.parent.map_or(Node::Body(function), Node::Statement), node);
        let whole =
            statement.parent.map_or(Node::EffectsOfFunction(function), Node::EffectsOfStatement);
        self.link(whole, effects);
        match (statement.value, statement.parent) {
            (Destination::Dropped, _) => {}
            (Destination::Printed, _) => self.link(value, Node::Print),
            (_, None) => self.link(value, Node::ResultOfFunction(function)),
            (Destination::Used, Some(parent)) => self.link(value, Node::Statement(parent)),
            (Destination::PassedUp, Some(parent)) => {
                self.link(value, Node::ValueOfStatement(parent))
            }
        }
        let tokens = &self.outline.tokens;
        for &at in &statement.own {
            if effects::searches(tokens, at, self.contract) {
                self.link(effects, Node::Search);
            } else if self.outline.syntax().prints(self.outline, at) {
                self.link(effects, Node::Print);
            }
            if self.outline.syntax().leaves_function(self.outline, at) {
                self.link(node, statement.closure.map_or(Node::Body(function), Node::Statement));
            } else if let ("break" | "continue", Some([nearest, outermost])) =
                (tokens.text(at), loops)
            {
                let has_label = !matches!(tokens.text(at + 1), ";" | "}" | ",");
                self.link(node, Node::Statement(if has_label { outermost } else { nearest }));
            }
            self.add_call(index, at);
            self.add_reads(index, at);
            for write in effects::writes(self.outline, self.calls, self.contract, at) {
                self.add_write(index, write);
            }
        }
    }

    fn add_call(&mut self, statement: usize, at: usize) {
        let (tokens, effects) = (&self.outline.tokens, Node::EffectsOfStatement(statement));
        for &callee in self.calls.targets(at) {
            self.link(effects, Node::EffectsOfFunction(callee));
            if effects::returns_something(self.outline, callee) {
                self.link(Node::ResultOfFunction(callee), self.reader(statement, at));
            }
            if !tokens.is(at + 1, "(") {
                continue;
            }
            let has_receiver =
                tokens.is_member(at) && self.outline.takes_self(&self.outline.functions[callee]);
            for (position, argument) in (usize::from(has_receiver)..).zip(tokens.arguments(at + 1))
            {
                let Some(&parameter) = self.parameters.get(&(callee, position)) else { continue };
                self.add_alias(Storage::Local(parameter), &argument);
                self.link(Node::Callback(parameter), effects);
                // An argument that is only handed down the recursion, such as a text to print, does
                // not steer the search.
                if self.searchers.contains(&callee) && effects::is_plain_value(tokens, &argument) {
                    self.passed_on.extend(argument.map(|at| (at, parameter)));
                }
            }
        }
    }

    /// The node that this token's value affects.
    fn reader(&self, statement: usize, at: usize) -> Node<'a> {
        let parameter = self.passed_on.get(&at);
        parameter
            .map_or(Node::Statement(statement), |&parameter| Node::Read(Storage::Local(parameter)))
    }

    fn add_reads(&mut self, statement: usize, at: usize) {
        let (tokens, node) = (&self.outline.tokens, self.reader(statement, at));
        let effects = Node::EffectsOfStatement(statement);
        if tokens.is(at, "") {
            let literal = &self.outline.source.text[tokens.span(at, at)];
            for name in self.outline.syntax().names_in_literal(literal) {
                let local =
                    self.variables.find(name, at).map(|variable| Storage::Local(variable.at));
                self.link(Node::Read(local.unwrap_or(Storage::Named(name))), node);
            }
        }
        if !tokens.is_word(at) {
            return;
        }
        match self.variables.at(at) {
            Some(variable) if variable.at == at => self.link(node, Node::Read(Storage::Local(at))),
            Some(variable) => {
                self.link(Node::Read(Storage::Local(variable.at)), node);
                if effects::is_closure(tokens, &variable.value)
                    && let Some(&(declaration, _)) = self.statement_of.get(&variable.at)
                {
                    self.link(effects, Node::EffectsOfStatement(declaration));
                } else if variable.parameter.is_some() && effects::is_called(tokens, at) {
                    self.link(effects, Node::Callback(variable.at));
                }
            }
            None if tokens.is(at + 1, "(") => {}
            None => self.link(Node::Read(self.storage(at)), node),
        }
    }

    fn add_write(&mut self, statement: usize, write: Write) {
        let (storage, effects) = (self.storage(write.name), Node::EffectsOfStatement(statement));
        let writer =
            if matches!(storage, Storage::Local(_)) { Node::Statement(statement) } else { effects };
        self.link(writer, Node::Read(storage));
        if write.is_within {
            self.link(effects, Node::Contents(storage));
        }
    }
}
