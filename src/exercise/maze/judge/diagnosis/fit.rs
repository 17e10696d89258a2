//! Looks for the fewest mutants that do just what a student's solver did, on every maze.

use super::{acts_on_a_wall_start, dots_on_the_way_in, ever};
use crate::exercise::maze::grid::{OPEN, TRAIL};
use crate::exercise::maze::judge::mutant::{Stop, Style};
use crate::exercise::maze::judge::trace::BreachKind;
use crate::exercise::maze::judge::{JudgedRun, Mutant, Plan};
use crate::exercise::maze::run::Misuse;
use crate::exercise::maze::setup::Setup;
use crate::exercise::{Diagnosis, Mistakes};
use crate::record::Ending;
use crate::slot::recorder::Change;

/// A run that a limit stopped after this many steps was cut off, and would have gone on.
const ENDLESS_STEPS: usize = 1000;

/// `None` if nothing fits. If the search is right as it stands, no mistake is named.
pub fn fit(setup: &Setup, shown: &[&JudgedRun], hidden: &[&JudgedRun]) -> Option<Mistakes> {
    let mut fitter = Fitter::new(setup, shown, hidden);
    if let Some(explain_all) = fitter.fits(&[]) {
        return Some(Mistakes { named: Vec::new(), explain_all });
    }
    // Too many mutants do nothing at all for that to prove any of them.
    if shown.iter().all(|judged| judged.run.moves.is_empty() && !judged.run.runs_away()) {
        return None;
    }
    let mut mutants = Mutant::all(setup.kind, setup.order);
    mutants.extend(other_dot(shown).map(Mutant::DotsWith));
    mutants.retain(|&mutant| is_borne_out(mutant, shown));
    let singles = |claims: usize| mutants.iter().filter(move |mutant| mutant.claims() == claims);
    let found = (1..=4).find_map(|claims| fitter.agreed(singles(claims).map(|&one| [one])));
    found.or_else(|| {
        mutants.retain(|mutant| mutant.may_be_paired());
        let pairs = mutants
            .iter()
            .enumerate()
            .flat_map(|(at, &one)| mutants[at + 1..].iter().map(move |&other| [one, other]));
        let pairs = pairs.filter(|[one, other]| one.mistake() != other.mistake());
        (2..=8).find_map(|claims| {
            fitter.agreed(
                pairs.clone().filter(|[one, other]| one.claims() + other.claims() == claims),
            )
        })
    })
}

struct Fitter<'a> {
    setup: &'a Setup,
    /// A run that rules out one plan tends to rule out the next, so it is moved to the front. Runs on
    /// large mazes stay last, where few plans reach them.
    shown: Vec<&'a JudgedRun>,
    hidden: &'a [&'a JudgedRun],
}

impl<'a> Fitter<'a> {
    fn new(setup: &'a Setup, shown: &[&'a JudgedRun], hidden: &'a [&'a JudgedRun]) -> Self {
        let mut shown = shown.to_vec();
        shown.sort_by_key(|judged| (is_costly(judged), judged.is_clean()));
        Self { setup, shown, hidden }
    }

    /// The mistakes that all the fitting candidates agree on, or `None` if none fits.
    fn agreed<const N: usize>(
        &mut self,
        candidates: impl Iterator<Item = [Mutant; N]>,
    ) -> Option<Mistakes> {
        let Setup { kind, order, .. } = *self.setup;
        let mut agreed: Option<Mistakes> = None;
        for mutants in candidates {
            let Some(fits_hidden) = self.fits(&mutants) else { continue };
            let named: Vec<Diagnosis> = mutants.map(|mutant| mutant.diagnosis(kind, order)).into();
            // A solver that leaves out two directions has not done the task.
            let is_priced = mutants
                .iter()
                .all(|mutant| !matches!(mutant, Mutant::NeverTries(ways) if ways.count() > 1));
            let agreed =
                agreed.get_or_insert(Mistakes { named: named.clone(), explain_all: false });
            agreed.named.retain_mut(|found| {
                let namesake = mutants.iter().find(|mutant| mutant.mistake() == found.id);
                if let Some(words) = namesake
                    .and_then(|mutant| mutant.vague_message(kind))
                    .filter(|_| !named.contains(found))
                {
                    found.message = words;
                    return true;
                }
                named.contains(found)
            });
            agreed.explain_all =
                (agreed.explain_all || fits_hidden && is_priced) && agreed.named.len() == N;
        }
        agreed.filter(|agreed| N == 1 || !agreed.named.is_empty())
    }

    /// If the mutants fit the shown runs in some style, whether they fit the hidden ones too.
    fn fits(&mut self, mutants: &[Mutant]) -> Option<bool> {
        let mut fits_hidden = None;
        for &style in Style::all(self.setup.kind, self.setup.backtrack) {
            let plan = Plan::new(self.setup.order, style, mutants);
            match self.shown.iter().position(|judged| !does_the_same(&plan, mutants, judged)) {
                Some(at) if is_costly(self.shown[at]) => {}
                Some(at) => self.shown[..=at].rotate_right(1),
                None if self.hidden.iter().all(|judged| does_the_same(&plan, mutants, judged)) => {
                    return Some(true);
                }
                None => fits_hidden = Some(false),
            }
        }
        fits_hidden
    }
}

fn is_costly(judged: &JudgedRun) -> bool {
    judged.solved.grid.size() > 1000
}

/// Compares the cells explored, how the run ends, and the trail that it leaves.
fn does_the_same(plan: &Plan<'_>, mutants: &[Mutant], judged: &JudgedRun) -> bool {
    let (grid, run) = (&judged.solved.grid, &judged.run);
    if !grid.starts_open() && plan.has(Mutant::WallStartIgnored) {
        // What a solver does inside a wall depends on every detail of its code.
        return acts_on_a_wall_start(judged)
            || run.wall_written().is_some()
            || run.ending == Ending::Finished;
    }
    let outcome = plan.follow(grid, judged.explored());
    let has_all_steps = outcome.board.explored.len() == judged.explored().len();
    let has_early_dot = judged.breaches.iter().any(|breach| breach.kind == BreachKind::DotTooEarly);
    if has_early_dot && !outcome.has_early_dot {
        return false;
    }
    // The sweep drops prints, and with them the words that tell a full stack from another abort.
    let runs_away = run.runs_away() || run.ending == Ending::Aborted;
    match outcome.stop {
        None => {
            has_all_steps
                && run.ending == Ending::Finished
                && outcome.board.picture == *judged.searched_picture()
        }
        Some(Stop::Misuse(misuse)) => {
            has_all_steps && (run.misuse() == Some(misuse) || leaves_own_array(misuse, &run.ending))
        }
        Some(Stop::Circles) => has_all_steps && runs_away,
        Some(Stop::Strays) => has_all_steps && runs_away && judged.explored().len() > ENDLESS_STEPS,
        Some(Stop::Stranded) => {
            // Where the reading itself fails, a solver may do anything. Where a mutant has taken its
            // way back, it must get no further either.
            let strands = |mutant: &Mutant| {
                matches!(
                    mutant,
                    Mutant::WayBack(_, Some(_))
                        | Mutant::WrongCellErased
                        | Mutant::NeverMarks
                        | Mutant::MarksLate { .. }
                )
            };
            !mutants.iter().any(strands) || has_all_steps && !judged.explored().is_empty()
        }
    }
}

/// A step off the edge may first meet an array of the student's own, or make a `usize` negative.
fn leaves_own_array(misuse: Misuse, ending: &Ending) -> bool {
    let Ending::Panicked { message, .. } = ending else { return false };
    matches!(misuse, Misuse::Outside(_))
        && ["out of bounds", "subtract with overflow"].iter().any(|words| message.contains(words))
}

/// Some mutants explore alike and leave the same trail. The other moves tell them apart.
fn is_borne_out(mutant: Mutant, runs: &[&JudgedRun]) -> bool {
    let dots_early = || runs.iter().any(|judged| dots_on_the_way_in(judged));
    match mutant {
        Mutant::NeverMarks => !ever(runs, Change::Mark(true)),
        Mutant::MarksLate { .. } | Mutant::MarksUnread(_) => ever(runs, Change::Mark(true)),
        Mutant::WallStartIgnored => runs.iter().any(|judged| acts_on_a_wall_start(judged)),
        Mutant::NotBlocked => !ever(runs, Change::Block(true)),
        Mutant::DotsEarly { .. } => dots_early(),
        Mutant::DotsDeadEnds => !dots_early(),
        _ => true,
    }
}

/// A character other than the dot that the solver writes.
fn other_dot(runs: &[&JudgedRun]) -> Option<char> {
    runs.iter().flat_map(|judged| &judged.run.moves).find_map(|made| match made.change {
        Change::Square(ch) if ch != TRAIL && ch != OPEN => Some(ch),
        _ => None,
    })
}
