//! `--adjust`: the instructor's decisions.

use std::path::Path;

use super::headings::{self, Column};
use super::table::{CsvRow, Table};
use crate::class::decision::{Decision, HoldsFor, Ruling};
use crate::class::people::IdKind;
use crate::error::Result;
use crate::exercise::Rule;
use crate::points::Points;
use crate::text::{listed, plain};

const KNOWN: &str = "The known headings are: student, part, points, percent, score, excused, waive, version, \
    partner, hand_in, for_version, reason and note";

#[derive(Clone, Copy, PartialEq)]
enum Field {
    /// With the kind of identifier, if the heading says.
    Student(Option<IdKind>),
    Part,
    /// Holds points, a percentage, a rule or `excused`. One column can take them all, since none
    /// looks like another.
    Points,
    Percent,
    Score,
    Excused,
    Waive,
    Version,
    Partner,
    HandIn,
    ForVersion,
    Reason,
    Note,
    Unneeded,
}

fn field(heading: &str) -> Option<Field> {
    Some(match plain(heading).as_str() {
        "points" | "pointsadded" | "add" | "added" | "bonus" | "delta" | "adjustment"
        | "change" | "decision" => Field::Points,
        "part" => Field::Part,
        "percent" | "percentage" => Field::Percent,
        "score" | "setscore" => Field::Score,
        "excused" | "excuse" => Field::Excused,
        "waive" | "waived" | "waiver" | "rule" | "rulewaived" | "waiverule" => Field::Waive,
        "version" => Field::Version,
        "partner" | "partners" => Field::Partner,
        "handin" => Field::HandIn,
        "forversion" => Field::ForVersion,
        "reason" | "comment" => Field::Reason,
        "note" | "notes" => Field::Note,
        _ => match headings::column(heading)? {
            Column::Identifier(IdKind::Group) => return None,
            Column::Identifier(IdKind::Label | IdKind::Login) => Field::Student(None),
            Column::Identifier(id_kind) => Field::Student(Some(id_kind)),
            _ => Field::Unneeded,
        },
    })
}

pub struct DecisionsFile {
    pub decisions: Vec<Decision>,
    /// Names any columns that were not used.
    pub remark: Option<String>,
}

/// Without parts, a column `part` is the instructor's own, like any other that gretel does not know.
pub fn read(path: &Path, has_parts: bool) -> Result<DecisionsFile> {
    let field = |heading: &str| field(heading).filter(|field| has_parts || *field != Field::Part);
    let mut table = Table::read(path)?;
    let is_decision =
        |cell: &str| number(cell.trim_end_matches('%')).is_some() || rule(cell).is_some();
    table.find_headings(
        |cell| field(cell).is_some_and(|field| field != Field::Unneeded),
        is_decision,
    )?;
    let fields = match table.rows.iter().map(CsvRow::width).max() {
        _ if !table.headings.is_empty() => {
            table.headings.iter().map(|heading| field(heading)).collect()
        }
        Some(4..) => {
            [Field::Student(None), Field::Points, Field::Waive, Field::Reason].map(Some).to_vec()
        }
        _ => [Field::Student(None), Field::Points, Field::Reason].map(Some).to_vec(),
    };
    table.refuse_wide_rows(fields.len(), KNOWN)?;
    let mut unused = Vec::new();
    for at in (0..fields.len()).filter(|&at| fields[at].is_none()) {
        let heading = table.headings[at].as_str();
        if let Some((line, cell)) =
            table.column(at).find(|(_, cell)| is_decision(cell) || yes_or_no(cell).is_some())
        {
            let cause = format!(
                "`{cell}` may be a decision, but gretel does not know the heading `{heading}`"
            );
            return Err(table.error_at(line, &format!("{cause}. {KNOWN}")));
        }
        unused.extend(table.column(at).next().map(|_| heading));
    }
    let read = |row: &CsvRow| {
        // Without headings, a row of three cells has its reason last, whatever the other rows have.
        let is_short =
            table.headings.is_empty() && row.cells.len() == 3 && rule(row.get(2)).is_none();
        let short = [Field::Student(None), Field::Points, Field::Reason].map(Some);
        decision(row, if is_short { &short } else { &fields })
            .map_err(|cause| table.error_at(row.line, &cause))
    };
    Ok(DecisionsFile {
        decisions: table.rows.iter().map(read).collect::<Result<Vec<_>>>()?.concat(),
        remark: (!unused.is_empty())
            .then(|| format!("Not used in {}: {}.", table.name, listed(&unused, "and"))),
    })
}

type OrCause<T> = Result<T, String>;

/// One decision; or several, if the row names several partners.
fn decision(row: &CsvRow, fields: &[Option<Field>]) -> OrCause<Vec<Decision>> {
    let mut decision = Decision { line: row.line, ..Decision::default() };
    let cells =
        fields.iter().zip(&row.cells).filter_map(|(field, cell)| Some(((*field)?, cell.as_str())));
    let mut cells = Vec::from_iter(cells.filter(|(_, cell)| !cell.is_empty()));
    // Of several columns that name the student, `student` is used first and `name` last.
    cells.sort_by_key(|(field, _)| {
        (*field != Field::Student(None), *field == Field::Student(Some(IdKind::Name)))
    });
    let says_no = cells.iter().any(|(field, _)| *field == Field::Excused);
    for (field, cell) in cells {
        let expected = |what: &str| format!("`{cell}` is not {what}");
        let ruling = &mut decision.ruling;
        let is_second = match field {
            Field::Student(id_kind) if decision.student.is_empty() => {
                (decision.student, decision.id_kind) =
                    (cell.to_owned(), id_kind.filter(|id_kind| *id_kind != IdKind::Name));
                false
            }
            Field::Student(_) | Field::Unneeded => false,
            Field::Points if cell.eq_ignore_ascii_case("excused") => {
                std::mem::replace(&mut ruling.excused, true)
            }
            Field::Points | Field::Waive if rule(cell).is_some() => {
                let (rule, function) = rule(cell).unzip();
                ruling.waived_in = function.flatten().map(str::to_owned);
                std::mem::replace(&mut ruling.waives, rule).is_some()
            }
            Field::Points if !cell.ends_with('%') => {
                let points = number(cell).ok_or_else(|| {
                    expected(&format!("a number of points, a percentage or a rule ({})", rules()))
                })?;
                ruling.points.replace(points).is_some()
            }
            Field::Points | Field::Percent => ruling.percent.replace(percent(cell)?).is_some(),
            Field::Waive => return Err(expected(&format!("a rule ({})", rules()))),
            Field::Score => {
                let score =
                    number(cell).filter(|score| *score >= Points::ZERO && !cell.starts_with('+'));
                ruling
                    .score
                    .replace(
                        score.ok_or_else(|| expected("a score; a change goes under `points`"))?,
                    )
                    .is_some()
            }
            Field::Excused => {
                ruling.excused |= yes_or_no(cell).ok_or_else(|| expected("yes or no"))?;
                false
            }
            Field::Version => ruling
                .version
                .replace(cell.parse().map_err(|_| expected("a version from hand-ins.csv"))?)
                .is_some(),
            Field::Partner => {
                ruling.partner = Some(
                    ruling
                        .partner
                        .take()
                        .map_or(cell.to_owned(), |first| format!("{first};{cell}")),
                );
                false
            }
            Field::Part => ruling.part.replace(cell.to_owned()).is_some(),
            Field::HandIn => ruling.hand_in.replace(cell.to_owned()).is_some(),
            Field::ForVersion if cell.eq_ignore_ascii_case("any") => {
                decision.holds_for.replace(HoldsFor::Any).is_some()
            }
            Field::ForVersion => {
                let version = cell.parse().map_err(|_| expected("a version or `any`"))?;
                decision.holds_for.replace(HoldsFor::Version(version)).is_some()
            }
            // `ann,-2,5` would otherwise take off 2 points, for the reason "5".
            Field::Reason | Field::Note if number(cell).is_some() && ruling.changes_points() => {
                return Err(format!(
                    "`{cell}` is no reason. If it is the end of a number, write that with a point, like -2.5"
                ));
            }
            Field::Reason => !std::mem::replace(&mut decision.reason, cell.to_owned()).is_empty(),
            Field::Note => !std::mem::replace(&mut decision.note, cell.to_owned()).is_empty(),
        };
        if is_second {
            return Err(format!(
                "`{cell}` is the second of its kind in this row; give it a row of its own"
            ));
        }
    }
    refuse_nonsense(&decision, says_no)?;
    Ok(split(decision))
}

/// `says_no` means that the row has a "no" under `excused`. Such a row decides nothing, but is
/// normal in a list of the whole class.
fn refuse_nonsense(decision: &Decision, says_no: bool) -> OrCause<()> {
    let ruling = &decision.ruling;
    let ways = [
        ruling.points.is_some() || ruling.percent.is_some(),
        ruling.score.is_some(),
        ruling.excused,
    ];
    let is_empty = *ruling == Ruling { part: ruling.part.clone(), ..Ruling::default() };
    let cause = if decision.student.is_empty() {
        format!("this row names no student. {KNOWN}")
    } else if is_empty && decision.note.is_empty() && !says_no {
        format!("this row decides nothing. {KNOWN}")
    } else if decision.is_for_everyone() && (ruling.is_about_owners() || ruling.version.is_some()) {
        "a version, a partner or a hand-in cannot be for everyone".to_owned()
    } else if ruling.part.is_some() && (ruling.is_about_owners() || ruling.excused) {
        "an excuse, a partner or a hand-in is for the whole homework, so leave `part` empty"
            .to_owned()
    } else if ways.into_iter().filter(|way| *way).count() > 1 {
        "a row may change the points, set the score or excuse, but only one of the three".to_owned()
    } else {
        return Ok(());
    };
    Err(cause)
}

/// A decision holds only one partner, and either points or a percentage. This splits a row that has
/// more into several decisions.
fn split(mut decision: Decision) -> Vec<Decision> {
    let list = decision.ruling.partner.take().unwrap_or_default();
    let mut partners =
        list.split(';').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned);
    decision.ruling.partner = partners.next();
    let partners = partners
        .map(|partner| (Ruling { partner: Some(partner), ..Ruling::default() }, String::new()));
    let has_points = decision.ruling.points.is_some();
    let percent = decision.ruling.percent.take_if(|_| has_points);
    let percent = percent.map(|percent| {
        let part = decision.ruling.part.clone();
        (Ruling { part, percent: Some(percent), ..Ruling::default() }, decision.reason.clone())
    });
    let more = partners.chain(percent).map(|(ruling, reason)| Decision {
        ruling,
        reason,
        note: String::new(),
        ..decision.clone()
    });
    [decision.clone()].into_iter().chain(more).collect()
}

/// A comma counts as a decimal point only before one or two digits, since `1,000` means a thousand
/// to some.
pub(super) fn number(cell: &str) -> Option<Points> {
    let is_thousands = cell.split_once(',').is_some_and(|(_, decimals)| decimals.len() > 2);
    let number: f64 = cell.trim().replace(['−', '–'], "-").replace(',', ".").parse().ok()?;
    Points::try_from(number).ok().filter(|_| !is_thousands)
}

/// It must have a sign: `90%` could mean to keep that much, to take it off, or to add it.
fn percent(cell: &str) -> OrCause<Points> {
    match number(cell.trim_end_matches('%')) {
        Some(percent) if percent <= Points::ZERO || cell.starts_with('+') => Ok(percent),
        _ => Err(format!(
            "`{cell}` is not a percentage with a sign; write -10% to take off a tenth, or +10% to add it"
        )),
    }
}

fn yes_or_no(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "x" | "1" | "ex" | "excused" => Some(true),
        "no" | "n" | "false" | "0" => Some(false),
        _ => None,
    }
}

/// Reads `no-loops` or `waive no-loops`, and the function of `no-loops:power`.
fn rule(cell: &str) -> Option<(Rule, Option<&str>)> {
    let named = |text: &str| {
        let lowercase = text.to_lowercase();
        let id = lowercase.trim_start_matches("waive").trim_matches([' ', ':', '=']);
        Rule::all().find(|rule| rule.id() == id)
    };
    match cell.rsplit_once(':').and_then(|(start, function)| Some((named(start)?, function.trim())))
    {
        // With more words after the colon, it is a reason.
        Some((rule, function)) => (!function.contains(' ')).then_some((rule, Some(function))),
        None => Some((named(cell)?, None)),
    }
}

fn rules() -> String {
    Vec::from_iter(Rule::all().map(Rule::id)).join(", ")
}
