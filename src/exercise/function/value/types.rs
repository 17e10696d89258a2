//! The types that a parameter or a result may have, whatever the language.

use super::Value;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Type {
    /// The bounds are those of an argument, which has at most 64 bits.
    Integer {
        least: i64,
        most: i64,
    },
    Float {
        is_single: bool,
    },
    Boolean,
    Character,
    Text,
    List(Box<Type>),
}

impl Type {
    pub fn signed(bits: u32) -> Self {
        let most = i64::MAX >> (64 - bits.min(64));
        Self::Integer { least: -most - 1, most }
    }

    pub fn unsigned(bits: u32) -> Self {
        Self::Integer { least: 0, most: i64::MAX >> (63 - bits.min(63)) }
    }

    /// A list of these, unless that would be deeper than a grid.
    pub fn list(self) -> Option<Self> {
        (!self.is_grid()).then(|| Self::List(Box::new(self)))
    }

    pub fn is_grid(&self) -> bool {
        matches!(self, Self::List(item) if matches!(**item, Self::List(_)))
    }

    /// The type of the innermost items, or else the type itself.
    pub fn leaf(&self) -> &Self {
        if let Self::List(item) = self { item.leaf() } else { self }
    }

    /// Whether the two differ at most in the width of their numbers.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(one), Self::List(other)) => one.is_like(other),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    /// The value as an argument of this type. An error says what was expected.
    pub fn admit(&self, value: Value) -> Result<Value, String> {
        match (self, value) {
            (&Self::Integer { least, most }, Value::Integer(number))
                if (least.into()..=most.into()).contains(&number) =>
            {
                Ok(Value::Integer(number))
            }
            (Self::Float { .. }, Value::Integer(number)) => Ok(Value::Float(number as f64)),
            (Self::Float { .. }, Value::Huge(number)) => Ok(Value::Float(number as f64)),
            (Self::Float { .. }, value @ Value::Float(_))
            | (Self::Boolean, value @ Value::Boolean(_))
            | (Self::Character, value @ Value::Character(_))
            | (Self::Text, value @ Value::Text(_)) => Ok(value),
            (Self::List(item), Value::List(items)) => items
                .into_iter()
                .map(|value| item.admit(value))
                .collect::<Result<_, _>>()
                .map(Value::List),
            (_, value) => Err(format!(
                "expected {}, but found {}",
                self.in_words(),
                crate::text::shorten(&value.to_string(), 30)
            )),
        }
    }

    fn in_words(&self) -> String {
        match self {
            Self::Integer { least, most } => {
                return format!("a whole number from {least} to {most}");
            }
            Self::Float { .. } => "a number",
            Self::Boolean => "true or false",
            Self::Character => "a character such as 'a'",
            Self::Text => "a string such as \"abc\"",
            Self::List(_) => "a list in [square brackets]",
        }
        .to_owned()
    }
}
