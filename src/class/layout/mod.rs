//! How each platform names the entries of its download. One file to a platform.

mod autolab;
mod blackboard;
mod brightspace;
mod canvas;
mod choice;
mod folders;
mod gradescope;
mod lookalikes;
mod moodle;
mod time;

use clap::ValueEnum;

pub use autolab::addresses as autolab_addresses;
pub use canvas::feedback_name as canvas_feedback_name;
pub use choice::choose;
pub use lookalikes::{alike_but_for_one_word, find as lookalikes};
pub use moodle::{feedback_folder as moodle_feedback_folder, participant};

use super::hand_in::Origin;
use super::people::{IdKind, Person};
use crate::contract::Contracts;
use crate::intake::{Body, Item, Metadata};

const TIME_FORMAT: &str = "%Y-%m-%d %H:%M:%S";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, ValueEnum)]
pub enum Layout {
    Canvas,
    Autolab,
    Moodle,
    Gradescope,
    Blackboard,
    Brightspace,
    // This must come last, so that its bare names are matched after the platforms' people are
    // known.
    #[default]
    #[value(alias = "files")]
    Folders,
}

/// One name at the top of a download, and all that is under it.
pub struct Entry<'a> {
    pub name: &'a str,
    pub is_folder: bool,
    pub items: &'a [Item],
}

/// The top of a download.
#[derive(Default)]
pub struct DownloadTop<'a> {
    pub entries: Vec<Entry<'a>>,
    pub metadata: Option<&'a Metadata>,
    /// What a source must fit in order to count as a solution.
    pub known: Contracts,
}

/// What a layout makes of one entry's name.
#[derive(Clone, Default)]
pub struct ParsedName {
    /// The entries that have the same key are one hand-in.
    pub key: String,
    pub origin: Origin,
    /// The student's own name for the file, if that is part of the entry's name.
    pub own_name: Option<String>,
    pub content: Content,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Content {
    #[default]
    Files,
    /// Text or a link, typed into the platform.
    Typed,
    /// The platform's own note about the hand-in.
    Receipt,
}

impl Entry<'_> {
    fn receipt(&self) -> Option<&str> {
        match self.items {
            [Item { body: Body::Receipt(name), .. }] => Some(name),
            _ => None,
        }
    }
}

impl ParsedName {
    fn new(key: &str, owner: Person) -> Self {
        let origin = Origin { owners: vec![owner], ..Origin::default() };
        Self { key: key.to_owned(), origin, ..Self::default() }
    }

    pub fn owner(&self) -> Person {
        self.origin.owners.first().cloned().unwrap_or_default()
    }
}

impl Layout {
    pub fn platforms() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied().filter(|&layout| layout != Self::Folders)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Canvas => "Canvas",
            Self::Autolab => "Autolab",
            Self::Moodle => "Moodle",
            Self::Gradescope => "Gradescope",
            Self::Blackboard => "Blackboard",
            Self::Brightspace => "Brightspace",
            Self::Folders => "folders or files",
        }
    }

    /// The value of `--layout`.
    pub fn flag(self) -> String {
        self.name().split(' ').next().unwrap_or_default().to_lowercase()
    }

    /// The kinds of identifier that tell its students apart, best first.
    pub fn id_kinds(self) -> &'static [IdKind] {
        match self {
            Self::Canvas => &[IdKind::Canvas, IdKind::CanvasAnonymous],
            Self::Autolab => &[IdKind::Email],
            Self::Moodle => &[IdKind::Moodle, IdKind::Name],
            Self::Gradescope => &[IdKind::Email, IdKind::Number, IdKind::Name, IdKind::Alias],
            Self::Blackboard => &[IdKind::Login],
            Self::Brightspace => &[IdKind::Brightspace],
            Self::Folders => &[IdKind::Label],
        }
    }

    /// Parses each entry's name. The result is `None` where the name is not of this layout's form.
    pub fn read(self, top: &DownloadTop<'_>) -> Vec<Option<ParsedName>> {
        let each =
            |read: fn(&Entry<'_>) -> Option<ParsedName>| top.entries.iter().map(read).collect();
        let mut parsed_names: Vec<Option<ParsedName>> = match self {
            Self::Canvas => each(canvas::read),
            Self::Autolab => autolab::read(&top.entries),
            Self::Moodle => moodle::read(&top.entries),
            Self::Gradescope => gradescope::read(top),
            Self::Blackboard => blackboard::read(&top.entries),
            Self::Brightspace => each(brightspace::read),
            Self::Folders => each(|entry| Some(folders::read(entry))),
        };
        parsed_names.iter_mut().flatten().for_each(|parsed| parsed.origin.layout = self);
        parsed_names
    }

    /// Reads a name on its own, without the download that it came in.
    pub fn read_name(self, name: &str) -> Option<ParsedName> {
        let entries = vec![Entry { name, is_folder: false, items: &[] }];
        self.read(&DownloadTop { entries, ..DownloadTop::default() }).pop()?
    }

    pub fn is_platform_name(name: &str) -> bool {
        Self::platforms().any(|layout| layout.has_form_of(name))
    }

    pub fn has_form_of(self, name: &str) -> bool {
        match self {
            Self::Gradescope => gradescope::number(name).is_some(),
            _ => self.read_name(name).is_some(),
        }
    }

    /// Whether the platform puts words of its own in each name. That is stronger evidence than
    /// Canvas's two numbers, or Autolab's one.
    pub fn is_marked(self) -> bool {
        !matches!(self, Self::Canvas | Self::Autolab | Self::Folders)
    }

    /// A key that puts the hand-ins of one layout in order, if the platform says which is the
    /// later.
    pub fn rank(origin: &Origin) -> Option<Rank<'_>> {
        match origin.layout {
            Self::Canvas | Self::Autolab => Some((origin.number?, "", false)),
            Self::Gradescope | Self::Blackboard | Self::Brightspace => {
                let time = origin.preferred_to.as_ref().or(origin.time.as_ref())?;
                Some((0, time, origin.preferred_to.is_some()))
            }
            Self::Moodle | Self::Folders => None,
        }
    }
}

pub type Rank<'a> = (u64, &'a str, bool);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platform_s_names_are_read() {
        use Layout::*;
        for (layout, name, expected) in [
            (Autolab, "a_b@x.edu_10_maze.rs", "a_b@x.edu||10|"),
            (Autolab, "3_a@x.edu_2_maze.rs", "3_a@x.edu||2|"),
            (Autolab, "3_a@x.edu_hansel_gretel.rs", "a@x.edu||3|"),
            (Canvas, "doejane_LATE_12_99_maze-2.rs", "doejane|12|99 late|maze.rs"),
            (Canvas, "de_la_peña_12_99_hw_1_2_maze.rs", "de_la_peña|12|99|hw_1_2_maze.rs"),
            (Canvas, "LATE_anon_x7Kq_99_maze.rs", "anon_x7Kq|x7Kq|99 late|maze.rs"),
            (Canvas, "doejane_503_text.html", "doejane|503||"),
            (Moodle, "Jane Doe_77_assignsubmission_file_", "Jane Doe|77||"),
            (Moodle, "Jane Doe_77_assignsubmission_file_hw_1_2_a.rs", "Jane Doe|77||hw_1_2_a.rs"),
            (Moodle, "Participant_77_assignsubmission_file", "Participant_77|77||"),
            (
                Blackboard,
                "Lab_3_20261234_attempt_2026-01-05-21-05-00_my_maze.rs",
                "20261234||2026-01-05 21:05:00|my_maze.rs",
            ),
            (
                Brightspace,
                "7-901 - Ann Lee - Ray - Jan 5, 2026 905 PM - a - b.rs",
                "Ann Lee - Ray|7|2026-01-05 21:05:00|a - b.rs",
            ),
            (Brightspace, "7-901 - Ann - Oct 15, 2026 1205 AM", "Ann|7|2026-10-15 00:05:00|"),
            (
                Brightspace,
                "7-9 - 5012345 Kim Ko - 02 November, 2026 930 AM.zip",
                "5012345 Kim Ko|5012345|2026-11-02 09:30:00|",
            ),
            (
                Brightspace,
                "7-9 - Kim Ko (A0012345) - 2 marraskuuta 2026 930 - a.rs",
                "Kim Ko (A0012345)|A0012345||a.rs",
            ),
            (Brightspace, "7-9 - Team 12 - 2 nov. 2026 2130", "Team 12|7|2026-11-02 21:30:00|"),
            (
                Blackboard,
                "Lab_jdoe_Versuch_2026-01-05-21-05-00_a.rs",
                "jdoe||2026-01-05 21:05:00|a.rs",
            ),
            (Canvas, "doejane_late_12_99_maze.rs", "doejane|12|99 late|maze.rs"),
            (Folders, "j.doe.RS", "j.doe|||"),
            (Folders, "j.doe.tar.gz", "j.doe|||"),
            (Folders, "j.doe", "j.doe|||"),
        ] {
            let parsed = layout.read_name(name).unwrap();
            let (owner, origin) = (parsed.owner(), parsed.origin);
            let version = origin.number.map(|number| number.to_string()).or(origin.time);
            let late = if origin.late { " late" } else { "" };
            let (version, own_name) =
                (version.unwrap_or_default(), parsed.own_name.unwrap_or_default());
            assert_eq!(
                format!("{}|{}|{version}{late}|{own_name}", owner.label(), owner.id()),
                expected
            );
        }
    }
}
