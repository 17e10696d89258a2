//! The inputs that are a step smaller than one that fails.

use super::Domain;
use crate::exercise::function::value::Value;

const MOST_INPUTS: usize = 300;

/// The arguments of each, smallest first. They are all within the ranges.
pub fn smaller_inputs(arguments: &[Value], domains: &[Domain]) -> Vec<Vec<Value>> {
    let mut all = with_one_smaller(arguments);
    // A number may be a place in a list, which moves when something before it is cut out.
    let shorter = all.iter().filter(|smaller| {
        smaller
            .iter()
            .zip(arguments)
            .all(|(new, old)| new == old || matches!(new, Value::List(_) | Value::Text(_)))
    });
    let moved = shorter.take(MOST_INPUTS / 4).flat_map(|smaller| {
        let lowered = |(at, value): (usize, &Value)| match *value {
            Value::Integer(place @ 1..) => Some(with(smaller, at, Value::Integer(place - 1))),
            _ => None,
        };
        smaller.iter().enumerate().filter_map(lowered)
    });
    all.extend(Vec::from_iter(moved));
    all.retain(|smaller| domains.iter().zip(smaller).all(|(domain, value)| domain.holds(value)));
    all.sort_by_key(|smaller| Value::size_of(smaller));
    all.truncate(MOST_INPUTS);
    all
}

fn with_one_smaller(values: &[Value]) -> Vec<Vec<Value>> {
    let replaced =
        |at: usize| smaller(&values[at]).into_iter().map(move |value| with(values, at, value));
    (0..values.len()).flat_map(replaced).take(4 * MOST_INPUTS).collect()
}

fn with(values: &[Value], at: usize, value: Value) -> Vec<Value> {
    [&values[..at], &[value], &values[at + 1..]].concat()
}

fn smaller(value: &Value) -> Vec<Value> {
    match value {
        &Value::Integer(number) => {
            let cuts = std::iter::successors(Some(number), |cut| Some(cut / 2))
                .take_while(|&cut| cut != 0);
            cuts.map(|cut| Value::Integer(number - cut)).collect()
        }
        &Value::Float(number) => {
            let rounder = [0.0, (number / 2.0).trunc(), number.trunc()]
                .into_iter()
                .filter(|other| other.abs() < number.abs());
            rounder.map(Value::Float).collect()
        }
        Value::Text(text) => {
            let letters = Vec::from_iter(text.chars());
            gaps(letters.len())
                .map(|gap| Value::Text(String::from_iter(without(&letters, gap))))
                .collect()
        }
        Value::List(items) => {
            let shorter = gaps(items.len()).map(|gap| without(items, gap));
            let rows: Vec<&[Value]> = items
                .iter()
                .filter_map(|row| if let Value::List(row) = row { Some(&row[..]) } else { None })
                .collect();
            let width = rows.iter().map(|row| row.len()).min().unwrap_or(0);
            let narrower = gaps(width)
                .map(|gap| rows.iter().map(|row| Value::List(without(row, gap))).collect());
            // A grid stays a rectangle.
            let is_even = |changed: &Vec<Value>| {
                changed.iter().all(|row| !matches!(row, Value::List(row) if row.len() < width))
            };
            shorter
                .chain(narrower)
                .chain(with_one_smaller(items).into_iter().filter(is_even))
                .map(Value::List)
                .collect()
        }
        Value::Boolean(_) | Value::Character(_) | Value::Huge(_) | Value::Null => Vec::new(),
    }
}

/// The start and the length of each part that could be cut out, with the longest first.
fn gaps(length: usize) -> impl Iterator<Item = (usize, usize)> {
    let widths = std::iter::successors(Some(length.div_ceil(2)), |width| Some(width / 2))
        .take_while(|&width| width > 0);
    widths
        .flat_map(move |width| (0..length / width).map(move |at| (at * width, width)))
        .take(MOST_INPUTS)
}

fn without<T: Clone>(items: &[T], (start, length): (usize, usize)) -> Vec<T> {
    [&items[..start], &items[start + length..]].concat()
}
