//! The grader's side of the shared log: a [`Job`] goes in, and a [`Run`] for each input comes out.
//!
//! Nothing here knows what an input is. Its exercise encodes it, and reads the events afterwards.

mod calls;
mod decode;
mod job;

pub use calls::{Call, Calls, Parting};
pub use decode::{add_stdout, decode, word};
pub use job::{Input, Job, Mode};

/// An event whose meaning only the exercise knows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Event {
    pub tag: u32,
    /// The line of the student's source, or 0 if that is unknown.
    pub line: u32,
    pub first: u32,
    pub second: u32,
}

/// Something that one language's harness has to say about a run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    pub tag: u32,
    pub text: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Panicked {
        message: String,
        line: u32,
    },
    /// The solver used its input in a way that the exercise forbids.
    Misused(Event),
    /// The solver ended the process before it had returned.
    Exited,
    /// The process died, through the solver's fault or the machine's.
    Aborted,
    /// The events make no sense, so something must have overwritten them.
    Garbled,
    OutOfAccesses,
    OutOfTime,
    OutOfStack,
    OutOfMemory,
    OutOfOutput,
}

impl Ending {
    /// Whether it ends the process too. Only Java's harness outlives some of these, on the cases.
    pub fn is_fatal(&self) -> bool {
        !matches!(self, Self::Finished | Self::Panicked { .. } | Self::Misused(_))
    }

    pub fn is_runaway(&self) -> bool {
        matches!(self, Self::OutOfStack | Self::OutOfAccesses)
    }

    /// Whether the run took all of its time limit, or much of it, to end this way.
    pub fn used_up_its_time(&self) -> bool {
        matches!(self, Self::OutOfTime | Self::OutOfOutput)
    }

    pub fn line(&self) -> Option<u32> {
        match *self {
            Self::Panicked { line, .. } | Self::Misused(Event { line, .. }) => {
                (line > 0).then_some(line)
            }
            _ => None,
        }
    }
}

/// What a solver did on one input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    /// Each names a place that is within the input.
    pub moves: Vec<Event>,
    pub notes: Vec<Note>,
    /// Most runs have none, and thousands of runs are moved about, so they are boxed.
    pub calls: Option<Box<Calls>>,
    pub ending: Ending,
    /// The places that it accessed last. It is filled in only if the run made a great many accesses
    /// and then had a fatal ending, as a runaway does.
    pub last_accessed: Vec<u32>,
    /// The start of what it printed. If that was cut, this is one byte longer than `KEPT_OUTPUT`.
    pub printed: Vec<u8>,
    /// The solver displayed its input so often that it was given an empty text instead.
    pub text_was_withheld: bool,
}

impl Run {
    /// A run in which nothing was recorded.
    pub fn empty(ending: Ending) -> Self {
        Self {
            moves: Vec::new(),
            notes: Vec::new(),
            calls: None,
            ending,
            last_accessed: Vec::new(),
            printed: Vec::new(),
            text_was_withheld: false,
        }
    }

    /// The texts of the notes that have this tag.
    pub fn notes(&self, tag: u32) -> impl Iterator<Item = &[u8]> {
        self.notes.iter().filter(move |note| note.tag == tag).map(|note| &note.text[..])
    }
}
