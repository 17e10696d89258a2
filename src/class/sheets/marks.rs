//! `--marks`: the points and the comments that a marker gave.

use std::path::Path;

use itertools::Itertools;

use super::decisions::number;
use super::headings::{self, Column};
use super::table::{CsvRow, Table};
use crate::assignment::ManualItem;
use crate::class::mark::NONE;
use crate::class::people::IdKind;
use crate::error::{Result, refuse};
use crate::points::Points;
use crate::text::{listed, plain};

#[derive(Clone, Copy, PartialEq)]
enum Field<'a> {
    Item(&'a ManualItem),
    Student(IdKind),
    Version,
    Comment,
    Unneeded,
}

pub struct MarksFile<'a> {
    /// Those that have a mark.
    pub rows: Vec<FilledRow<'a>>,
    /// Sentences on what was not used.
    pub unused: Vec<String>,
}

pub struct FilledRow<'a> {
    pub line: u64,
    pub student: String,
    pub id_kind: Option<IdKind>,
    pub version: Marked,
    /// No points means that the item's mark is withdrawn.
    pub marks: Vec<(&'a ManualItem, Option<Points>)>,
    pub comment: String,
}

/// What a row says of the work that its marker saw.
#[derive(Clone, Copy, PartialEq)]
pub enum Marked {
    Unsaid,
    Nothing,
    Version(u64),
}

fn field<'a>(heading: &str, items: &'a [ManualItem]) -> Option<Field<'a>> {
    if let Some(item) = items.iter().find(|item| item.is_headed(heading)) {
        return Some(Field::Item(item));
    }
    Some(match plain(heading).as_str() {
        "version" | "forversion" => Field::Version,
        "comment" | "comments" => Field::Comment,
        "source" => Field::Unneeded,
        _ => match headings::column(heading)? {
            Column::Identifier(id_kind) if id_kind != IdKind::Group => Field::Student(id_kind),
            _ => Field::Unneeded,
        },
    })
}

pub fn read<'a>(path: &Path, items: &'a [ManualItem]) -> Result<MarksFile<'a>> {
    let mut table = Table::read(path)?;
    table.find_headings(|cell| field(cell, items).is_some(), |cell| number(cell).is_some())?;
    let fields = table.headings.iter().map(|heading| field(heading, items)).collect_vec();
    let columns = items.iter().map(|item| &item.column).join(", ");
    let known = format!("The known headings are: student, version, {columns} and comment");
    let has = |is_it: fn(&Field<'_>) -> bool| fields.iter().flatten().any(is_it);
    if !has(|field| matches!(field, Field::Student(_)))
        || !has(|field| matches!(field, Field::Item(_)))
    {
        refuse!("{} needs a column `student`, and one for what was marked. {known}", table.name);
    }
    table.refuse_wide_rows(fields.len(), &known)?;
    let mut unused = Vec::new();
    for (at, (field, heading)) in fields.iter().zip(&table.headings).enumerate() {
        let is_single = matches!(field, Some(Field::Item(_) | Field::Version | Field::Comment));
        if is_single && fields[..at].contains(field) {
            refuse!("{} has two columns for `{heading}`; keep just one", table.name);
        }
        let mut cells = table.column(at).filter(|_| field.is_none()).peekable();
        unused.extend(cells.peek().map(|_| format!("the column `{heading}`")));
        if let Some((line, cell)) = cells.find(|(_, cell)| number(cell).is_some()) {
            let cause =
                format!("`{cell}` may be a mark, but gretel does not know the heading `{heading}`");
            return Err(table.error_at(line, &format!("{cause}. {known}")));
        }
    }
    let read =
        |row: &CsvRow| filled_row(row, &fields).map_err(|cause| table.error_at(row.line, &cause));
    let rows: Vec<FilledRow<'a>> = table.rows.iter().map(read).try_collect()?;
    let (rows, unmarked): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|row| !row.marks.is_empty());
    let lone =
        unmarked.iter().filter(|row| !row.comment.is_empty()).map(|row| &row.student).collect_vec();
    unused.extend(
        (!lone.is_empty())
            .then(|| format!("the comment with no mark for {}", listed(&lone, "and"))),
    );
    Ok(MarksFile { rows, unused })
}

fn filled_row<'a>(row: &CsvRow, fields: &[Option<Field<'a>>]) -> Result<FilledRow<'a>, String> {
    let cells = fields.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty());
    let (mut names, mut marks) = (Vec::new(), Vec::new());
    let (mut version, mut comment) = (Marked::Unsaid, String::new());
    for (field, cell) in cells {
        let is_none = cell.eq_ignore_ascii_case(NONE);
        match *field {
            Some(Field::Student(id_kind)) => names.push((id_kind, cell)),
            Some(Field::Item(item)) if is_none => marks.push((item, None)),
            Some(Field::Item(item)) => marks.push((item, Some(points(cell, item)?))),
            Some(Field::Version) if is_none => version = Marked::Nothing,
            Some(Field::Version) => {
                let number = headings::whole(cell).parse();
                version = Marked::Version(
                    number.map_err(|_| format!("`{cell}` is not a version from hand-ins.csv"))?,
                );
            }
            // `ann,7,5` would otherwise give 7 points, with the comment "5".
            Some(Field::Comment) if number(cell).is_some() => {
                return Err(format!(
                    "`{cell}` is no comment. If it is the end of a number, write that with a point, like 7.5"
                ));
            }
            Some(Field::Comment) => comment.clone_from(cell),
            Some(Field::Unneeded) | None => {}
        }
    }
    // Of several columns that name the student, `student` is used first and `name` last.
    let name =
        names.into_iter().min_by_key(|(kind, _)| (*kind != IdKind::Label, *kind == IdKind::Name));
    if name.is_none() && !marks.is_empty() {
        return Err("this row names no student".to_owned());
    }
    let (id_kind, student) = name.unzip();
    Ok(FilledRow {
        line: row.line,
        student: student.cloned().unwrap_or_default(),
        id_kind: id_kind
            .filter(|kind| !matches!(kind, IdKind::Label | IdKind::Login | IdKind::Name)),
        version,
        marks,
        comment,
    })
}

fn points(cell: &str, ManualItem { column, max, .. }: &ManualItem) -> Result<Points, String> {
    match number(cell) {
        Some(points) if points > *max => {
            Err(format!("{points} is above the maximum of {column}, which is {max}"))
        }
        Some(points) if points >= Points::ZERO => Ok(points),
        _ => Err(format!("`{cell}` is not a mark for {column}; expected a number from 0 to {max}")),
    }
}
