//! Compares texts that have floats in them. Two right ways to compute a float may differ in its last
//! digits.

/// The shortest form of a float has at most this many digits.
const FLOAT_DIGITS: usize = 17;
/// From here on a float cannot hold every whole number.
const LARGEST_EXACT: f64 = (1u64 << 53) as f64;

/// Whether the texts are the same, but for floats that are close.
pub fn are_alike(
    mut expected: &str,
    mut actual: &str,
    is_close: impl Fn(f64, f64) -> bool,
) -> bool {
    while expected != actual {
        let (Some(ours), Some(theirs)) = (first_numeral(expected), first_numeral(actual)) else {
            return false;
        };
        if ours[0] != theirs[0]
            || ours[1] != theirs[1] && !is_rounding(ours[1], theirs[1], &is_close)
        {
            return false;
        }
        (expected, actual) = (ours[2], theirs[2]);
    }
    true
}

/// The text before the first numeral, that numeral, and the text after it.
fn first_numeral(text: &str) -> Option<[&str; 3]> {
    let first_digit = text.find(|ch: char| ch.is_ascii_digit())?;
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = first_digit + digits(&text[first_digit..]);
    for marks in [&["."][..], &["e", "E", "e-", "E-", "e+", "E+"]] {
        let after = marks
            .iter()
            .filter_map(|mark| text[end..].strip_prefix(mark))
            .find(|rest| digits(rest) > 0);
        end = after.map_or(end, |rest| text.len() - rest.len() + digits(rest));
    }
    let unsigned =
        text[..first_digit].strip_suffix('-').filter(|rest| !rest.ends_with(char::is_alphanumeric));
    let start = unsigned.map_or(first_digit, str::len);
    Some([&text[..start], &text[start..end], &text[end..]])
}

/// Whether rounding explains why two numerals differ.
fn is_rounding(ours: &str, theirs: &str, is_close: impl Fn(f64, f64) -> bool) -> bool {
    let (Ok(one), Ok(other)) = (ours.parse::<f64>(), theirs.parse::<f64>()) else { return false };
    // Rust prints a whole float with no point.
    let is_huge_float =
        |numeral: &str, number: f64| number.abs() > LARGEST_EXACT && number.to_string() == numeral;
    let has_float = ours.contains('.')
        || theirs.contains('.')
        || is_huge_float(ours, one) && is_huge_float(theirs, other);
    // One number in two forms, such as 3 and 3.0, is a difference of format. That counts, but the
    // sign of a zero does not.
    let is_other_format =
        one == other && ours.trim_start_matches('-') != theirs.trim_start_matches('-');
    has_float && !is_other_format && fits_a_float(ours, one) && is_close(one, other)
}

/// It does not if it has more digits than a float knows, as in a long division.
fn fits_a_float(numeral: &str, number: f64) -> bool {
    let mantissa = numeral.split(['e', 'E']).next().unwrap_or_default();
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let digits = mantissa.replace(['-', '.'], "").trim_matches('0').len();
    digits <= FLOAT_DIGITS || decimals < 400 && format!("{number:.decimals$}") == numeral
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn alike(expected: &str, actual: &str) -> bool {
        are_alike(expected, actual, |one, other| (one - other).abs() <= 1e-9 * one.abs().max(1.0))
    }

    #[test]
    fn a_float_may_differ_by_rounding() {
        for (expected, actual) in [
            ("3: x=0.3, y=-0.7.", "3: x=0.30000000000000004, y=-0.7000000000000001."),
            ("3", "3.0000000000000004"),
            ("1.0E7", "9999999.999999998"),
            ("0.0", "-5.551115123125783E-17"),
            ("[0.00]", "[-0.00]"),
            ("100000000000000000000", "100000000000000020000"),
            ("0.29999999999999998890", "0.30000000000000004441"),
        ] {
            assert!(alike(expected, actual) && alike(actual, expected), "{expected}");
        }
    }

    #[test]
    fn anything_else_must_be_exact() {
        for (expected, actual) in [
            ("0.3", "0.3001"),
            ("x 0.3", "y 0.30000000000000004"),
            ("0.3 x", "0.30000000000000004"),
            ("3", "3.0"),
            ("0.50", "0.5"),
            ("0", "-0"),
            ("a-0.0", "a0.0"),
            ("1000000000000", "1000000000001"),
            ("2432902008176640000", "2432902008176640001"),
            ("0.14285714285714285714", "0.14285714285714284921"),
        ] {
            assert!(!alike(expected, actual), "{expected}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn one_more_letter_always_counts(text in "[-0-9.eE+é ]{0,12}") {
            let longer = format!("{text}x");
            prop_assert!(!alike(&text, &longer));
        }
    }
}
