//! The words and habits in which the languages differ, for gretel's edits and its messages.

use super::Language;

pub struct Dialect {
    // Its code.
    pub truths: [&'static str; 2],
    /// What stands for no node.
    pub none: &'static str,
    pub not: &'static str,
    /// What is left where a statement is taken out.
    pub nothing: &'static str,
    /// The names of its types for floats of 32 bits.
    pub single_precision: &'static [&'static str],
    /// What it throws for a wrong argument, an index, a division by 0, a missing item and a wrong state.
    pub exceptions: &'static [&'static str],

    // Its messages.
    pub function: &'static str,
    pub throw: &'static str,
    /// Where a solution could keep something from one call to the next.
    pub kept_state: &'static str,
    /// Values are shown to its students with its own `truths` and `none`, and with no `Some`.
    pub has_own_notation: bool,

    // Its habits.
    /// Otherwise a character is a string.
    pub has_characters: bool,
    /// A function that comes to its end gives `none`, and no compiler has warned of that.
    pub may_lack_return: bool,
    /// As in `a, b = b, a + b`, with no brackets.
    pub assigns_several: bool,
    /// The tokens show where a function could keep state.
    pub declares_state: bool,
    /// gretel runs no code but what the graded functions use.
    pub skips_unused_code: bool,
}

impl Dialect {
    /// What the compiled languages share.
    pub(super) const USUAL: Self = Self {
        truths: ["true", "false"],
        none: "null",
        not: "!",
        nothing: "",
        single_precision: &[],
        exceptions: &[],
        function: "method",
        throw: "throw",
        kept_state: "a static variable",
        has_own_notation: false,
        has_characters: true,
        may_lack_return: false,
        assigns_several: false,
        declares_state: true,
        skips_unused_code: false,
    };

    /// Its own name for an exception, which may be that of another language's reference.
    pub fn exception<'a>(&self, name: &'a str) -> &'a str {
        let place = |language: Language| {
            language.dialect().exceptions.iter().position(|each| *each == name)
        };
        Language::all()
            .find_map(place)
            .and_then(|at| self.exceptions.get(at).copied())
            .unwrap_or(name)
    }
}
