//! All that `assignment new` learns from the references.

use super::examine::loops_in;
use super::input::FunctionInput;
use super::inputs::letter_ranges;
use super::instructor_program::InstructorProgram;
use super::mutants::prove;
use super::new_cases::{first_cases, named};
use super::setup::Setup;
use super::table::Table;
use super::tabulate::{Tabulated, tabulate};
use crate::error::{Context, Result};
use crate::exercise::NewCase;
use crate::scan::{Outline, Source, Tokens};
use crate::text::count;
use crate::toolchain::Host;
use crate::value::{Type, Value};

/// A function of one number gets this range if it is as quick on the probes as one that goes digit
/// by digit is. The default range would hardly test it.
const WIDE_RANGE: &str = "0..9999";
const PROBES: [i128; 2] = [997, 9973];
const MOST_PROBE_CALLS: usize = 200;

pub struct Draft {
    /// It has the ranges, the tolerance and `must_recurse` that suit the references.
    pub setup: Setup,
    pub has_loops: bool,
    /// The text of the table's file.
    pub table: String,
    pub visible: Vec<NewCase>,
    pub hidden: Vec<NewCase>,
    /// What the instructor should know.
    pub notes: Vec<String>,
}

impl Draft {
    /// `ranges` are the instructor's own.
    pub fn of(given: &Setup, ranges: &[String], host: &Host) -> Result<Self> {
        let with_ranges = |mut setup: Setup| {
            ranges
                .iter()
                .try_for_each(|range| {
                    setup.narrow(range, None).or_input(format_args!("--input {range}"))
                })
                .map(|()| setup)
        };
        // A wrong range is refused before anything is built.
        with_ranges(given.clone())?;
        let references = given.build_references(host)?;
        let mut setup = with_ranges(with_suited_defaults(given, &references[0])?)?;
        let Tabulated { table, mut notes, recurses } = tabulate(&setup, &references, &[])?;
        setup
            .functions
            .iter_mut()
            .zip(recurses)
            .for_each(|(own, recurses)| own.must_recurse = recurses);

        let (mut visible, mut hidden) = (Vec::new(), Vec::new());
        for [shown, kept_back] in
            (0..setup.functions.len()).map(|function| first_cases(&setup, &table, function))
        {
            visible.extend(shown);
            hidden.extend(kept_back);
        }
        match &table.header.fault {
            Some(fault) => notes
                .push(format!("fault: {fault}. Mend that, and run `gretel assignment expect`.")),
            None => {
                let proof = prove(&setup, &table, &[&visible[..], &hidden].concat(), host)?;
                visible.extend(proof.let_through.into_iter().map(|(_, row)| row));
                notes.push(format!(
                    "The cases were proved with {}, made from the reference.",
                    count(proof.tried, "wrong solver")
                ));
            }
        }
        let has_loops = references.iter().any(|reference| {
            (0..setup.functions.len()).any(|function| {
                !loops_in(reference.built.outline(), function, &setup, &table).is_empty()
            })
        });
        notes.push(what_counts(&setup, &table, has_loops));
        Ok(Self {
            has_loops,
            table: table.to_text(setup.interface),
            visible: named(&setup, &visible, false, &[]),
            hidden: named(&setup, &hidden, true, &[]),
            notes,
            setup,
        })
    }
}

fn with_suited_defaults(given: &Setup, reference: &InstructorProgram<'_>) -> Result<Setup> {
    let (mut setup, first) = (given.clone(), &given.interface.by_language[0]);
    let outline: &Outline<'_> = reference.built.outline();
    for (function, declared) in first.functions.iter().enumerate() {
        let mut ranges = first
            .locate(function, outline)
            .map(|root| letter_ranges(declared, outline, root))
            .unwrap_or_default();
        if let [only] = &declared.parameters[..]
            && matches!(only.typed.kind, Type::Integer(_))
            && is_quick_on_large_numbers(reference, function, given)?
        {
            ranges.push(format!("{}={WIDE_RANGE}", only.name));
        }
        for range in ranges {
            // A type that is too narrow for the range keeps its default.
            let _ = setup.narrow(&range, Some(function));
        }
    }
    if given.references.iter().any(uses_single_precision) {
        setup.functions.iter_mut().for_each(|own| own.comparison.tolerance = 1e-4);
    }
    Ok(setup)
}

/// Whether it names `float` or `f32`, also in a number such as `0.5f`.
fn uses_single_precision(reference: &Source) -> bool {
    let tokens = Tokens::of(reference);
    (0..tokens.len()).map(|at| reference.text[tokens.span(at, at)].to_lowercase()).any(|word| {
        let is_decimal =
            word.starts_with(|ch: char| ch.is_ascii_digit()) && !word.starts_with("0x");
        matches!(word.as_str(), "float" | "f32")
            || is_decimal && (word.ends_with('f') || word.ends_with("f32"))
    })
}

fn is_quick_on_large_numbers(
    reference: &InstructorProgram<'_>,
    function: usize,
    setup: &Setup,
) -> Result<bool> {
    let probes =
        PROBES.map(|number| FunctionInput { function, arguments: vec![Value::Integer(number)] });
    let runs = reference.record(&Vec::from_iter(&probes))?;
    Ok(runs.iter().all(|(answered, run)| {
        let is_short = answered.as_ref().is_ok_and(|answer| {
            let is_small = !matches!(answer.result, Some(Value::Integer(number)) if number.unsigned_abs() > 1_000_000);
            is_small && answer.to_file(setup.functions[function].declared).len() < 80
        });
        is_short && run.calls.as_ref().is_some_and(|calls| calls.is_complete() && calls.recurses(&[]) && calls.iter().count() <= MOST_PROBE_CALLS)
    }))
}

/// Says what the assignment will ask of students, since all of it was inferred.
fn what_counts(setup: &Setup, table: &Table, has_loops: bool) -> String {
    let each = setup.interface.functions().iter().enumerate().map(|(function, declared)| {
        let changes = table.changes_arguments(function);
        let duties = [
            (declared.result.is_some(), "return what the reference returns"),
            (changes, "change its arguments as the reference does"),
            (table.prints(function), "print what the reference prints"),
            (setup.functions[function].must_recurse, "recurse"),
        ];
        let duties =
            Vec::from_iter(duties.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| words));
        format!("`{}` must {}.\n", declared.name, crate::text::listed(&duties, "and"))
    });
    let loops = if has_loops {
        "Loops are allowed, since the reference has one."
    } else {
        "Loops are not allowed, since the reference has none."
    };
    String::from_iter(each) + loops
}
