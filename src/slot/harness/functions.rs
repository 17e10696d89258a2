//! Calls a function of an instructor's own assignment on an input from the log.
//!
//! `exercise/function/wire.rs` says how an input is written, and `exercise/function/interface/rust.rs`
//! writes the code that uses this file.

use std::fmt::{self, Debug};
use std::io::{self, Write};

use super::super::log::{LONGEST_ANSWER, STDOUT_MARK, SharedLog, tag};

/// What is left to read of one input.
pub struct Words<'a>(std::slice::Iter<'a, u32>);

impl Words<'_> {
    fn next(&mut self) -> u32 {
        self.0.next().copied().unwrap_or(0)
    }

    /// A value begins with a word that says what it is. Rust knows that from the type.
    fn after_tag(&mut self) -> u32 {
        self.next();
        self.next()
    }

    fn long(&mut self) -> u64 {
        u64::from(self.after_tag()) | u64::from(self.next()) << 32
    }
}

/// Is given the result, and then each argument as the function left it.
pub type Report<'a> = &'a dyn Fn(&[&dyn Debug]);

/// `call` is given the function's number and its arguments.
pub fn serve(call: impl Fn(u32, &mut Words<'_>, Report<'_>) + Sync + 'static) {
    super::serve(Box::leak(Box::new(move |input: &[u32], log| {
        let mut words = Words(input.iter());
        let (function, keeps_stdout) = (words.next(), words.next() == 1);
        if keeps_stdout {
            print!("{STDOUT_MARK}");
            // The solver may write around this buffer, through a copy of the descriptor.
            let _ = io::stdout().flush();
        }
        call(function, &mut words, &|values| report(log, values));
    })));
}

fn report(log: SharedLog, values: &[&dyn Debug]) {
    let _ = io::stdout().flush();
    let text = Shown::of(&values);
    let text = &text.0.as_bytes()[..text.0.len().min(LONGEST_ANSWER + 1)];
    let _alone = log.lock();
    log.write([tag::VALUES, 0, text.len() as u32], text);
}

/// The text of a value. The writing stops once it is too long.
pub struct Shown(String);

impl Shown {
    pub fn of(value: &dyn Debug) -> Self {
        let mut text = Self(String::new());
        let _ = fmt::write(&mut text, format_args!("{value:?}"));
        text
    }
}

impl Debug for Shown {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl fmt::Write for Shown {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        self.0.extend(part.chars().take(LONGEST_ANSWER + 1));
        if self.0.len() > LONGEST_ANSWER { Err(fmt::Error) } else { Ok(()) }
    }
}

pub trait Argument {
    fn read(words: &mut Words<'_>) -> Self;
}

macro_rules! read_as {
    ($convert:expr => $($type:ty),*) => {$(
        impl Argument for $type {
            fn read(words: &mut Words<'_>) -> Self {
                $convert(words.long()) as Self
            }
        }
    )*};
}
read_as!((|bits: u64| bits as i64) => i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
read_as!(f64::from_bits => f32, f64);

impl Argument for bool {
    fn read(words: &mut Words<'_>) -> Self {
        words.after_tag() == 1
    }
}

impl Argument for char {
    fn read(words: &mut Words<'_>) -> Self {
        Self::from_u32(words.after_tag()).unwrap_or_default()
    }
}

impl Argument for String {
    fn read(words: &mut Words<'_>) -> Self {
        (0..words.after_tag()).filter_map(|_| char::from_u32(words.next())).collect()
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn read(words: &mut Words<'_>) -> Self {
        (0..words.after_tag()).map(|_| T::read(words)).collect()
    }
}

// The items of a list may be references too, as in `&[&str]`. What they refer to is small, and is
// kept until the process ends.

impl Argument for &str {
    fn read(words: &mut Words<'_>) -> Self {
        String::read(words).leak()
    }
}

impl<T: Argument> Argument for &[T] {
    fn read(words: &mut Words<'_>) -> Self {
        Vec::read(words).leak()
    }
}

impl<T: Argument> Argument for &mut [T] {
    fn read(words: &mut Words<'_>) -> Self {
        Vec::read(words).leak()
    }
}
