//! The inputs that one process is asked to run.

use std::time::Duration;

use crate::limits::Allowance;
use crate::slot::log::{KEPT_OUTPUT, header, prefix};

/// One input, as its exercise encoded it for the harness.
#[derive(Debug, Clone, Default)]
pub struct Input {
    pub words: Vec<u32>,
    /// How many places it has, such as the cells of a maze. The limits grow with this.
    pub size: usize,
    /// It is so large that a right solver may reach a limit on it, which then costs nothing.
    pub is_large: bool,
    /// It is a hidden case, of whose run no student sees anything.
    pub is_hidden: bool,
    /// Whether the calls that the solver makes on it are recorded.
    pub records_calls: bool,
    /// What the solver prints to stdout is part of its answer, and comes back as a `STDOUT` note.
    pub keeps_stdout: bool,
    /// These two are for a program of many variants. `slot/log.rs` describes them.
    pub variant: u32,
    pub fuel: u32,
}

impl Input {
    /// Room for some 2,000 calls and 40 more for each place, up to 8 MB.
    fn call_words(&self) -> u32 {
        if self.records_calls { (40_000 + 800 * self.size).min(2 << 20) as u32 } else { 0 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// As a case is run: nothing carries over from another input, and prints are kept.
    FreshState,
    /// As the sweep is run: many inputs share a process and its statics, and prints are dropped.
    SharedState,
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub inputs: &'a [Input],
    pub mode: Mode,
    /// What the solver may use on an input of a given size.
    pub allowance: &'a (dyn Fn(usize) -> Allowance + Sync),
    /// The time for all of the inputs together.
    pub budget: Duration,
}

impl Job<'_> {
    pub fn largest_size(&self) -> usize {
        self.inputs.iter().map(|input| input.size).max().unwrap_or(0)
    }

    pub fn keeps_stdout(&self) -> bool {
        self.inputs.iter().any(|input| input.keeps_stdout)
    }

    /// The allowance of the largest input, which sets the limits of the whole process.
    pub fn largest_allowance(&self) -> Allowance {
        (self.allowance)(self.largest_size())
    }

    /// The log's header and inputs, and the length in bytes that the whole log needs.
    pub fn to_log(self) -> (Vec<u8>, u64) {
        let inputs: usize =
            self.inputs.iter().map(|input| prefix::PREFIX_LEN + input.words.len()).sum();
        let mut words: Vec<u32> = Vec::with_capacity(header::HEADER_LEN + inputs);
        words.resize(header::HEADER_LEN, 0);
        let (mut most_room, mut usual_room) = (0, 0);
        // Inputs of one size come together, and working out an allowance is slow.
        let groups = self.inputs.chunk_by(|one, other| one.size == other.size);
        let allowances = groups
            .flat_map(|group| std::iter::repeat_n((self.allowance)(group[0].size), group.len()));
        for (input, allowed) in self.inputs.iter().zip(allowances) {
            // The worst case is every move that is allowed, the kept output printed one byte at a
            // time, two copies of an answer file, the calls, and a long message at the end.
            let room = 3 * allowed.moves
                + 4 * KEPT_OUTPUT as u32
                + 8 * input.size as u32
                + input.call_words()
                + 8192;
            most_room = most_room.max(u64::from(room));
            usual_room += 12 * input.size as u64 + 6 + u64::from(input.call_words());
            let mut before = [0; prefix::PREFIX_LEN];
            before[prefix::MOST_ACCESSES] = allowed.accesses;
            before[prefix::MOST_MOVES] = allowed.moves;
            before[prefix::ROOM] = room;
            before[prefix::LENGTH] = input.words.len() as u32;
            before[prefix::CALL_WORDS] = input.call_words();
            before[prefix::VARIANT] = input.variant;
            before[prefix::FUEL] = input.fuel;
            words.extend(before);
            words.extend(&input.words);
        }
        let largest = self.largest_allowance();
        words[header::END] = words.len() as u32;
        words[header::INPUTS] = self.inputs.len() as u32;
        words[header::SHARED] = u32::from(self.mode == Mode::SharedState);
        words[header::STACK_MB] = largest.stack_mb;
        words[header::OUTPUT_KB] = largest.output_kb;
        if self.mode == Mode::FreshState {
            // A solver may depend on the text of its input. A sixteenth of the output limit is
            // enough to draw any usual case in every call, and too little to reach that limit.
            words[header::DRAWING_BYTES] = largest.output_kb.saturating_mul(1024 / 16);
        }
        // There is room for one worst case and many usual ones. If that runs out, the process
        // stops, and the remaining inputs go to a new one.
        let length = words.len() as u64 + most_room + usual_room.min(4 << 20);
        let bytes: Vec<[u8; 4]> = words.into_iter().map(u32::to_le_bytes).collect();
        (bytes.into_flattened(), 4 * length)
    }
}
