//! The ranges that hold unless the instructor gives others.
//!
//! They have no negative number and no empty grid, since a task seldom says what to do with those.

use itertools::Itertools;

use super::constants::{Constants, Number};
use super::ranges::Ranges;
use crate::contract::Declaration;
use crate::scan::Tokens;
use crate::value::{Type, Value, spell_letters};

const MOST_LETTERS: usize = 12;
/// A constant makes the strings and lists at most this long.
const LONGEST: i64 = 30;
const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];
const INDEX_NAMES: [&str; 7] = ["index", "idx", "start", "from", "pos", "position", "offset"];
const INDEXING_METHODS: [&str; 5] = ["get", "charAt", "substring", "nth", "split_at"];

/// A parameter that is a place in another.
pub struct Index {
    pub parameter: usize,
    pub within: usize,
    /// Such as `a.len`, or `grid.cols-1`.
    pub last: String,
}

fn has_grid(declared: &Declaration) -> bool {
    declared.types().any(|kind| matches!(kind, Type::Grid(_)))
}

fn places_of(declared: &Declaration, is_wanted: impl Fn(&Type) -> bool) -> Vec<usize> {
    declared.types().positions(is_wanted).collect()
}

/// They go by the types alone.
pub fn default_ranges(declared: &Declaration) -> Ranges {
    // A number beside a grid or a list is likely to be a place in it.
    let has_places = declared.types().any(|kind| matches!(kind, Type::List(_) | Type::Text(_)));
    let most = has_grid(declared).then_some(3).or(has_places.then_some(8));
    let mut types = Vec::from_iter(declared.types().cloned());
    if let Some(most) = most {
        types.iter_mut().for_each(|kind| kind.keep_small(most, 8));
    }
    Ranges::new(types)
}

/// The numbers that the `reached` tokens use as places in a list, a string or a grid.
pub fn indexes(declared: &Declaration, tokens: &Tokens, reached: &[usize]) -> Vec<Index> {
    let name = |at: usize| declared.parameters[at].name.as_str();
    let collections = places_of(declared, |kind| {
        matches!(kind, Type::List(_) | Type::Grid(_) | Type::Text(_) | Type::Chain(_))
    });
    let index = |(parameter, &within): (usize, &usize)| {
        // How many brackets come before the one that holds it, as in `grid[row][col]`.
        let depth = |&at: &usize| match tokens.text(at + 1) {
            "." => (INDEXING_METHODS.contains(&tokens.text(at + 2))
                && tokens.matches(at + 3, &["(", name(parameter)]))
            .then_some(0),
            _ => std::iter::successors(Some(at + 1), |&open| Some(tokens.partner(open) + 1))
                .take(2)
                .take_while(|&open| tokens.is(open, "["))
                .position(|open| tokens.is(open + 1, name(parameter))),
        };
        let used = reached.iter().filter(|&&at| tokens.is(at, name(within))).find_map(depth);
        let measure = match (&declared.parameters[within].typed.kind, used) {
            (Type::Grid(_), _) => ["rows-1", "cols-1"][used?],
            (_, None) if collections.len() > 1 || !INDEX_NAMES.contains(&name(parameter)) => {
                return None;
            }
            _ => "len",
        };
        Some(Index { parameter, within, last: format!("{}.{measure}", name(within)) })
    };
    let numbers = places_of(declared, |kind| matches!(kind, Type::Integer(_))).into_iter();
    numbers.filter_map(|at| collections.iter().find_map(|within| index((at, within)))).collect()
}

/// The ranges that the reference's own text suggests, in place of those in `ranges`.
pub fn suited_ranges(
    declared: &Declaration,
    ranges: &Ranges,
    constants: &Constants,
    indexes: &[Index],
) -> Vec<String> {
    let mut suited = Vec::new();
    for (at, parameter) in declared.parameters.iter().enumerate() {
        let (name, kind) = (&parameter.name, &parameter.typed.kind);
        let (is_simple, now) = (kind.item().is_none(), ranges.text(at, "").unwrap_or_default());
        // A number on its own may be the depth of the recursion, which a divisor would make too great.
        let numbers = constants.numbers.iter().filter(|number| !number.is_length);
        let numbers = numbers.filter(|number| !(is_simple && number.is_operand));
        let values = match (kind.leaf(), indexes.iter().find(|index| index.parameter == at)) {
            (_, Some(index)) => Some(format!("0..{}", index.last)),
            (Type::Integer(_), _) => {
                let around = numbers.filter_map(|number| match number.value {
                    Value::Integer(0..=1) => None,
                    Value::Integer(2) if !is_simple => None,
                    Value::Integer(whole) => Some(format!("{}..{}", whole - 1, whole + 1)),
                    _ => None,
                });
                let fits = |run: &String| kind.clone().set("", run).is_ok();
                Some([now].into_iter().chain(around.filter(fits)).join(","))
            }
            (Type::Float(_), _) => {
                let compared = numbers.filter(|number| !number.is_operand);
                let most = compared.map(|number| number.value.number() + 1.0).fold(4.0, f64::max);
                Some(format!("0..{most}"))
            }
            (Type::Character(_) | Type::Text(_), _) => letters(declared, &constants.words),
            _ => None,
        };
        suited.extend(values.map(|values| format!("{name}={values}")));

        let is_text = matches!(kind.leaf(), Type::Text(_));
        let key = if is_text && !is_simple { ".item.len" } else { ".len" };
        let words =
            constants.words.iter().filter(|_| is_text).map(|word| word.chars().count() as i64);
        let is_length = |number: &&Number| number.is_length;
        let lengths =
            constants.numbers.iter().filter(is_length).map(|number| number.value.number() as i64);
        let room = |length: i64| if is_simple { 2 * length + 1 } else { length };
        let longest = words
            .map(room)
            .chain(lengths.map(|length| length + 2))
            .filter(|&length| length <= LONGEST);
        if let Some(((least, most), longest)) = ranges.extent(at, key).zip(longest.max()) {
            suited.push(format!("{name}{key}={least}..{}", most.max(longest)));
        }
    }
    suited
}

/// The letters of the words, and one or two others. `None` if there are no words.
fn letters(declared: &Declaration, words: &[String]) -> Option<String> {
    let own = words.iter().flat_map(|word| word.chars()).unique().take(MOST_LETTERS);
    // A reference may take whatever is left to be the last bracket.
    let with_partner = |letter: char| match BRACKETS.iter().find(|pair| pair.contains(&letter)) {
        Some(pair) => pair.to_vec(),
        None => vec![letter],
    };
    let mut letters = own.flat_map(with_partner).unique().collect_vec();
    // Where the signs mean something, as in a maze, a further one would mean nothing.
    let (is_grid, alphabet) = (has_grid(declared), Vec::from_iter('a'..='z'));
    let (others, wanted) = match letters.len() {
        0 => return None,
        1 if is_grid => (vec!['.', '#'], 1),
        1 => (alphabet, 2),
        _ => (
            alphabet,
            usize::from(!is_grid && letters.iter().all(|letter| letter.is_alphanumeric())),
        ),
    };
    letters.extend(
        others.into_iter().filter(|other| !letters.contains(other)).take(wanted).collect_vec(),
    );
    Some(spell_letters(&letters))
}

/// Defaults that follow from the instructor's own ranges. A long sorted or distinct list needs more
/// values, and a number that is looked for in a list needs the list's.
pub fn following_ranges(
    declared: &Declaration,
    ranges: &Ranges,
    tokens: &Tokens,
    reached: &[usize],
) -> Vec<String> {
    let mut following = Vec::new();
    let name = |at: usize| declared.parameters[at].name.as_str();
    for at in 0..declared.parameters.len() {
        let [is_sorted, is_distinct] = ["sorted", "distinct"]
            .map(|word| ranges.has_word(at, word) || ranges.has_word(at, "bst"));
        if is_distinct && ranges.text(at, "").is_some_and(|letters| letters == "[abc]") {
            following.push(format!("{}=[a-f]", name(at)));
        }
        let Some(((_, most), (_, longest))) =
            ranges.extent(at, "").zip(ranges.extent(at, ranges.length_key(at)))
        else {
            continue;
        };
        let mut values = ranges.text(at, "").unwrap_or_default();
        if (is_sorted || is_distinct) && longest > most {
            values += &format!(",0..{}", 2 * longest);
            following.push(format!("{}={values}", name(at)));
        }
        let is_sign = |at: usize| matches!(tokens.text(at), "=" | "<" | ">" | "!");
        let is_compared_with_item = |&use_at: &usize| {
            let before = (1..4).map(|back| use_at.wrapping_sub(back)).find(|&at| !is_sign(at));
            let after = (use_at + 1..use_at + 4).find(|&at| !is_sign(at));
            is_sign(use_at.wrapping_sub(1)) && before.is_some_and(|at| tokens.is(at, "]"))
                || is_sign(use_at + 1)
                    && after.is_some_and(|next| tokens.matches(next, &[name(at), "["]))
        };
        let numbers = places_of(declared, |kind| matches!(kind, Type::Integer(_)));
        for &other in numbers.iter().filter(|&&other| !ranges.is_linked(other, "")) {
            let mut uses = reached.iter().filter(|&&at| tokens.is(at, name(other)));
            if is_sorted && numbers.len() == 1 || uses.any(is_compared_with_item) {
                following.push(format!("{}={values}", name(other)));
            }
        }
    }
    following
}
