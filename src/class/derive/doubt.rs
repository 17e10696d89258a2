//! What only a person can decide, and the exact way to tell gretel.

use serde::Serialize;

use crate::assignment::ManualItem;
use crate::class::decision::Decision;
use crate::class::hand_in::OtherFile;
use crate::class::layout::Layout;
use crate::class::mark::{Mark, NONE};
use crate::class::people::IdKind;
use crate::class::summary::GradeSummary;
use crate::points::Points;
use crate::text::listed;

/// Something that a person must decide. Until then, its student is in no gradebook.
#[derive(Debug, Clone, PartialEq)]
pub struct Doubt {
    pub question: Question,
    pub what: String,
    /// The exact way to settle it.
    pub settle: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Question {
    /// Whose is this hand-in?
    Whose,
    /// Is one of the hand-ins in doubt this student's?
    Waiting,
    /// Does a file that could not be read hold the solution?
    Unread,
    /// Which version, file or decision counts?
    Score,
    /// Does gretel's score count, or the mark that a person put into the sheet?
    Sheet,
    /// What is the mark for something that has none yet?
    Unmarked,
    /// Does a mark still hold?
    Mark,
}

impl Doubt {
    /// If so, all that gretel works out itself is certain.
    pub fn is_about_marks(&self) -> bool {
        matches!(self.question, Question::Unmarked | Question::Mark)
    }

    /// Whether it is still a doubt, given the grade. A file that could not be read does not matter
    /// if another earned full marks.
    pub fn stands(&self, summary: &GradeSummary) -> bool {
        self.question != Question::Unread || summary.earned < summary.max_score
    }

    /// Whether the score is kept back. A hand-in earns the same whoever owns it, and whatever a
    /// sheet says, so those doubts hide only a 0.
    pub fn hides_score(&self, summary: &GradeSummary) -> bool {
        let is_earned = matches!(self.question, Question::Whose | Question::Sheet);
        self.stands(summary) && (!is_earned || summary.score == Some(Points::ZERO))
    }
}

fn doubt(question: Question, what: String, settle: String) -> Doubt {
    Doubt { question, what, settle }
}

/// A row for the `--adjust` file.
fn add_row(student: &str, column: &str, value: &str) -> String {
    format!("add a row to the --adjust file with student `{student}` and {column} `{value}`")
}

fn assign_or_keep(hand_in: &str) -> String {
    format!(
        "for each student whose work it is, {}. To keep it as a student of its own, write `{hand_in}` in both columns",
        add_row("THEIR NAME", "hand_in", hand_in)
    )
}

pub fn not_on_roster(hand_in: &str) -> Doubt {
    let settle = format!("Correct the roster; or, {}", assign_or_keep(hand_in));
    doubt(Question::Whose, "this hand-in matches nobody on the roster".to_owned(), settle)
}

pub fn misnamed(hand_in: &str) -> Doubt {
    let what = "the download does not say whose hand-in this is".to_owned();
    doubt(Question::Whose, what, format!("Say whose it is: {}", assign_or_keep(hand_in)))
}

pub fn unsure_address(hand_in: &str) -> Doubt {
    let what = "this address may begin with part of Autolab's hand-in name".to_owned();
    doubt(
        Question::Whose,
        what,
        format!("Give a --roster with email addresses; or, {}", assign_or_keep(hand_in)),
    )
}

const VOUCH: &str = "If each name is one student's, give the download again with --layout folders";

pub fn nearly_of(hand_in: &str, layout: Layout) -> Doubt {
    let what =
        format!("this name looks like one of {}'s, but was read as a plain name", layout.name());
    let settle = format!(
        "Give the whole download again with --layout {}; or, {}. {VOUCH}",
        layout.flag(),
        assign_or_keep(hand_in)
    );
    doubt(Question::Whose, what, settle)
}

pub fn lookalike(hand_in: &str, other: &str) -> Doubt {
    let what = format!(
        "this may be the same student as `{other}`, in a pattern of names that gretel does not know"
    );
    doubt(Question::Whose, what, format!("Say whose it is: {}. {VOUCH}", assign_or_keep(hand_in)))
}

pub fn namesakes(hand_in: &str, candidates: &[&str]) -> Doubt {
    let what = match candidates {
        [only] => format!("this hand-in and another student's both match {only}"),
        _ => format!("this hand-in could belong to {}", listed(candidates, "or")),
    };
    doubt(Question::Whose, what, format!("Say whose it is: {}", assign_or_keep(hand_in)))
}

pub fn group(hand_in: &str, member: &str) -> Doubt {
    let what = format!(
        "the hand-in `{hand_in}` seems to be a group's, and the download does not name its members"
    );
    let settle = format!(
        "With the members on the --roster, {} for each. If it is one student's, {}",
        add_row("THEIR NAME", "hand_in", hand_in),
        add_row(member, "hand_in", hand_in)
    );
    doubt(Question::Whose, what, settle)
}

pub fn twice_on_roster(id_kind: IdKind, identifier: &str) -> Doubt {
    let what =
        format!("the roster gives the {} {identifier} to more than one student", id_kind.noun());
    doubt(Question::Whose, what, "Correct the roster, and give it again with --roster".to_owned())
}

pub fn may_own(student: &str, hand_ins: &[&str]) -> Doubt {
    let what = format!("may have handed in {}", listed(hand_ins, "or"));
    let settle =
        format!("Say whose each such hand-in is; or {}", add_row(student, "score", "THEIR SCORE"));
    doubt(Question::Waiting, what, settle)
}

pub fn unread(student: &str, file: &OtherFile, version: u64) -> Doubt {
    let settle = format!(
        "Unpack it into a folder DIR/{student}, and run grade on DIR; or {}; or, to grade it as it is, with version `{version}`",
        add_row(student, "score", "THEIR SCORE")
    );
    doubt(
        Question::Unread,
        format!(
            "{} could not be read ({})",
            file.name,
            file.reason.trim_start_matches("cannot be read: ")
        ),
        settle,
    )
}

pub fn which_version(student: &str, what: String, likeliest: u64) -> Doubt {
    let row = add_row(student, "version", &likeliest.to_string());
    doubt(
        Question::Score,
        what,
        format!("Choose one from hand-ins.csv: for version {likeliest}, {row}"),
    )
}

pub fn which_file(student: &str, file: &str, version: u64) -> Doubt {
    let what = format!("several files could be the submission, and not just one is named {file}");
    let settle = format!(
        "To let the best count, {}; or put the right one in a folder DIR/{student}, and run grade on DIR",
        add_row(student, "version", &version.to_string())
    );
    doubt(Question::Score, what, settle)
}

pub fn outdated(decision: &Decision, place: &str, version: u64) -> Doubt {
    let what = format!(
        "the decision \"{}\" was made for other work than version {version}",
        decision.ruling.describe()
    );
    let settle = format!(
        "At {place}, change or delete the row; or, to keep it, write `{version}` in a column for_version. Then give the file again"
    );
    doubt(Question::Score, what, settle)
}

pub fn bad_decision(place: &str, cause: &str) -> Doubt {
    let settle = format!("Correct or delete the row at {place}, and give the file again");
    doubt(Question::Score, format!("a decision cannot be applied: {cause}"), settle)
}

pub fn unmarked(columns: &[&String]) -> Doubt {
    let settle = "Fill in their row in a copy of marks.csv, and give that with --marks".to_owned();
    doubt(
        Question::Unmarked,
        format!("there is no mark yet for {}", listed(columns, "and")),
        settle,
    )
}

/// `version` is the one that counts.
pub fn outdated_mark(mark: &Mark, item: &ManualItem, version: Option<u64>) -> Doubt {
    let version = version.map_or(NONE.to_owned(), |number| number.to_string());
    let what = format!(
        "the mark of {} for {} was given for another version than the one that counts",
        mark.points, item.column
    );
    let settle = format!(
        "Mark their work again; or, to keep the mark, repeat it. Write `{version}` in the row's column version, and give the file with --marks"
    );
    doubt(Question::Mark, what, settle)
}

pub fn mark_too_high(mark: &Mark, ManualItem { column, max, .. }: &ManualItem) -> Doubt {
    let what = format!(
        "the mark of {} for {column} is above its maximum, which is now {max}",
        mark.points
    );
    doubt(Question::Mark, what, "Correct the mark, and give its file again with --marks".to_owned())
}

/// `own` is gretel's mark, or `None` if the student is excused. `keeping` is the column and the value
/// of the decision that agrees with the sheet.
pub fn entered_mark(
    student: &str,
    held: &str,
    own: Option<Points>,
    keeping: (&str, String),
) -> Doubt {
    let own = own.map_or("has them as excused".to_owned(), |own| format!("gives {own}"));
    let settle = format!(
        "The sheet's cell stays as it is. To agree with it, {}; or, to replace it, give the sheet again with --overwrite",
        add_row(student, keeping.0, &keeping.1)
    );
    doubt(Question::Sheet, format!("the sheet has `{held}`, but gretel {own}"), settle)
}
