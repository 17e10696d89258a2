//! Turns a file as it was handed in into one that compiles beside our runtime. Every line keeps its
//! number.

use std::ops::Range;

use crate::contract::{OwnTypes, Terms};
use crate::lang::java::reference::start_of_declaration;
use crate::lang::java::{JavaRelease, WRAPPER};
use crate::scan::{Outline, Solver, Source, Tokens, body_after, reached_from};
use crate::toolchain::Recording;

/// The course's library. Our runtime has these classes, whatever the assignment.
const LIBRARY: [&str; 2] = ["StdIn", "StdOut"];

/// The line that tells `GretelCompiler` how to rewrite the source, and which method is the solver.
pub fn request(
    solver: Option<&Solver<'_>>,
    terms: &Terms<'_>,
    recording: Recording,
    release: Option<JavaRelease>,
) -> String {
    let (class, method, count) = solver.map_or(("-", "-", 0), |solver| {
        (solver.class().unwrap_or(WRAPPER), solver.name(), solver.parameter_count())
    });
    let signature = terms.signatures.iter().find(|signature| signature.types.len() == count);
    let types = signature.map(|signature| signature.types.join(",")).unwrap_or_default();
    format!(
        "{}Rewriter {class} {method} {types} {} {}",
        terms.harness,
        recording == Recording::IfPossible,
        release.map(|release| release.to_string()).unwrap_or_default()
    )
}

/// The text to compile. The student's copies of the library, of the class `replaced` and of the
/// course's classes are blanked out, so that ours are used.
pub fn prepare(outline: &Outline<'_>, replaced: Option<&str>, course: &OwnTypes) -> String {
    let classes = course.given_classes.iter().map(String::as_str);
    let supplied = &Vec::from_iter(LIBRARY.into_iter().chain(replaced).chain(classes));
    let packages = Vec::from_iter(
        course.given.iter().filter_map(|file| Some(file.text[package_of(file)?].to_owned())),
    );
    let tokens = &outline.tokens;
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    let mut after_imports = 0;
    for (first, last) in declarations(tokens) {
        let span = tokens.span(first, last);
        if matches!(tokens.text(first), "package" | "import") {
            after_imports = span.end;
        }
        let as_package =
            outline.text_of(first..last + 1).replacen("import", "package", 1).replace(".*", "");
        let unwanted =
            match is_unwanted(tokens, first, last, supplied) || packages.contains(&as_package) {
                true => vec![span],
                false => inner_copies(outline, first..last, &course.given_classes),
            };
        edits.extend(unwanted.into_iter().map(|span| (span.clone(), outline.source.blanks(span))));
    }
    let top_level: std::collections::HashSet<usize> = tokens.all_siblings(0).collect();
    if outline.functions.iter().any(|function| top_level.contains(&function.at)) {
        // The methods are in no class, which is how some exercise sites take them.
        edits.push((
            after_imports..after_imports,
            format!("import java.util.*; class {WRAPPER} {{ "),
        ));
        let end = outline.source.text.len();
        edits.push((end..end, "\n}".to_owned()));
    }
    outline.source.edited(edits).text
}

/// Where these tokens declare one of the classes within another, or name it by way of that other.
fn inner_copies(
    outline: &Outline<'_>,
    mut within: Range<usize>,
    classes: &[String],
) -> Vec<Range<usize>> {
    let (tokens, mut spans) = (&outline.tokens, Vec::new());
    while let Some(at) = within.find(|&at| classes.iter().any(|class| tokens.is(at, class))) {
        if tokens.is_member(at) && outline.has_container(tokens.before(at, 2)) {
            spans.push(tokens.span(at - 2, at - 1));
        } else if let Some(body) = body_after(tokens, at)
            .filter(|_| matches!(tokens.before(at, 1), "class" | "record" | "interface"))
        {
            let whole = tokens.span(start_of_declaration(outline, at), body.end);
            spans.retain(|span: &Range<usize>| span.end <= whole.start);
            spans.push(whole);
            within.start = body.end;
        }
    }
    spans
}

fn package_of(file: &Source) -> Option<Range<usize>> {
    let tokens = Tokens::of(file);
    tokens.seek(0, &[";"]).filter(|_| tokens.is(0, "package")).map(|end| tokens.span(0, end))
}

/// A given file stands beside the solution, which has no package.
pub fn without_package(file: &Source) -> String {
    file.edited(Vec::from_iter(package_of(file).map(|span| (span, String::new())))).text
}

/// The source with an empty body for each method that the `graded` ones do not reach.
pub fn without_unreached(outline: &Outline<'_>, graded: &[usize]) -> Source {
    let is_reached = reached_from(outline, graded);
    let unreached = outline.functions.iter().filter(|each| {
        let is_method =
            each.parameters.is_some() && outline.container_name(each.at) != Some(&each.name);
        is_method
            && outline.owner(each.at).is_none()
            && !each.body.is_empty()
            && !is_reached(each.body.start)
    });
    let spans = unreached.map(|each| outline.span_of(each.body.clone()));
    outline.source.edited(
        spans
            .map(|span| (span.clone(), format!("throw null;{}", outline.source.blanks(span))))
            .collect(),
    )
}

/// The first and the last token of each declaration at the top level.
fn declarations(tokens: &Tokens) -> Vec<(usize, usize)> {
    let ends = tokens.all_siblings(0).filter(|&at| matches!(tokens.text(at), ";" | "{"));
    let mut first = 0;
    ends.map(|end| (std::mem::replace(&mut first, tokens.partner(end) + 1), tokens.partner(end)))
        .collect()
}

/// A package, a copy of a class that we supply, or an import of one from the course's library.
fn is_unwanted(tokens: &Tokens, first: usize, last: usize, supplied: &[&str]) -> bool {
    match tokens.text(first) {
        "package" => true,
        "import" => {
            tokens.matches(first + 1, &["edu", ".", "princeton"])
                || supplied.contains(&tokens.before(last, 1))
        }
        _ => tokens
            .seek(first, &["class", "interface", "{", ";"])
            .is_some_and(|at| tokens.is_word(at) && supplied.contains(&tokens.text(at + 1))),
    }
}
