pub trait Five {
    fn power(base: i64, exp: i32) -> i64;
    fn is_palindrome(s: &str) -> bool;
    fn change_pi(s: &str) -> String;
    fn sum(a: &[i32]) -> i32;
    fn can_make(a: &[i32], target: i32) -> bool;
}

pub struct Solution;

impl Five for Solution {
    fn power(base: i64, exp: i32) -> i64 {
        if exp < 0 {
            panic!("negative exponent");
        }
        if exp == 0 {
            return 1;
        }
        let half = Self::power(base, exp / 2);
        if exp % 2 == 0 { half * half } else { half * half * base }
    }

    fn is_palindrome(s: &str) -> bool {
        s.len() < 2 || s[..1] == s[s.len() - 1..] && Self::is_palindrome(&s[1..s.len() - 1])
    }

    fn change_pi(s: &str) -> String {
        if s.len() < 2 {
            return s.to_owned();
        }
        match s.strip_prefix("pi") {
            Some(rest) => format!("3.14{}", Self::change_pi(rest)),
            None => format!("{}{}", &s[..1], Self::change_pi(&s[1..])),
        }
    }

    fn sum(a: &[i32]) -> i32 {
        let mut total = 0;
        for item in a {
            total += item;
        }
        total
    }

    fn can_make(a: &[i32], target: i32) -> bool {
        match a {
            [] => target == 0,
            [first, rest @ ..] => Self::can_make(rest, target - first) || Self::can_make(rest, target),
        }
    }
}
