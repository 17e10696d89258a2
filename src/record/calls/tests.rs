use super::{Calls, CallsBuilder};
use crate::record::Event;
use crate::slot::log::tag;

/// `7:f` is line 7 about to call `f`. `f(1)` enters it, `=9:true` returns on line 9, `<` leaves it,
/// and `*` is a move.
fn calls(events: &str) -> Calls {
    let number = |name: &str| u32::from(name.as_bytes()[0]);
    let mut builder = CallsBuilder::default();
    for word in events.split_whitespace() {
        let (tag, line, first, text) = match word.split_once(':') {
            _ if word == "<" => (tag::LEFT, 0, 0, ""),
            _ if word == "*" => (tag::MOVES.start, 0, 0, ""),
            Some((line, value)) if word.starts_with('=') => {
                (tag::RETURNING, line[1..].parse().unwrap(), 0, value)
            }
            Some((line, name)) => (tag::CALLING, line.parse().unwrap(), number(name), ""),
            None => (tag::ENTERED, 1, number(word), word),
        };
        builder.add(Event { tag, line, first, second: 0 }, text.as_bytes());
    }
    builder.finish()
}

#[test]
fn a_call_in_an_argument_does_not_take_the_line_of_the_call_around_it() {
    let calls = calls("f(3) 5:f 6:f 7:len f(2) =2:1 < f(1) * =3:0 < f(0) =2:1 < =9:1 <");
    let seen = calls.iter().map(|call| (call.line(), call.return_line(), call.moves()));
    assert_eq!(
        Vec::from_iter(seen),
        [
            (None, Some(9), 0..1),
            (Some(6), Some(2), 0..0),
            (Some(5), Some(3), 0..1),
            (None, Some(2), 1..1)
        ]
    );
    assert_eq!(calls.mover(0).unwrap().to_string(), "f(1)");
}

#[test]
fn a_crash_is_placed_where_the_unwinding_began() {
    assert_eq!(calls("f(1) g(2) h(3) < < <").unfinished().unwrap().to_string(), "h(3)");
    assert!(calls("f(1) g(2) < =4:0 <").unfinished().is_none());
}

#[test]
fn a_recursion_counts_unless_it_is_in_an_exempt_function() {
    assert!(calls("main() read() < solve() help() solve()").recurses(&["read"]));
    assert!(
        !calls("main() read() row() row() < < < solve() help() < < solve()").recurses(&["read"])
    );
}

#[test]
fn a_cycle_begins_where_the_calls_first_repeat() {
    let cycle =
        |events: String| Vec::from_iter(calls(&events).cycle().iter().map(|call| call.to_string()));
    assert_eq!(
        cycle("f(0) 4:f f(1) ".to_owned() + &"4:f f(2) 5:f f(1) ".repeat(300)),
        ["f(2)", "f(1)"]
    );
    assert_eq!(cycle((0..600).map(|depth| format!("4:f f({depth}) ")).collect()), ["f(0)"]);
    assert!(cycle("f(0) 4:f f(0)".to_owned()).is_empty());
}

#[test]
fn two_runs_part_at_the_first_call_that_differs() {
    let right = calls("f(2) g(1) =1:1 < g(0) =1:0 < =2:1 <");
    let parting =
        |events: &str| calls(events).parting_from(&right).map(|at| (at.number, at.is_wrong));
    assert_eq!(parting("f(2) g(1) =1:1 < g(0) =1:0 < =2:1 <"), None);
    assert_eq!(parting("f(2) g(1) =1:5 < g(9) =1:0 < =2:5 <"), Some((1, true)));
    assert_eq!(parting("f(2) g(1) =1:1 < g(9) =1:4 < =2:5 <"), Some((2, false)));
    assert_eq!(parting("f(2) g(1) =1:1 < g(9) < <"), Some((2, true)));
    assert_eq!(parting("f(2) g(1) g(0) =1:0 < =1:1 < =2:5 <"), Some((1, false)));
}
