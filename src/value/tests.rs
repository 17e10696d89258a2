use proptest::prelude::*;

use super::*;
use crate::slot::wire::Words;
use crate::testing::seeded;

fn any_value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<i128>().prop_map(Value::Integer),
        "-?[1-9][0-9]{39,60}".prop_map(|digits| Value::whole_number(&digits).unwrap()),
        any::<f64>().prop_map(Value::Float),
        any::<bool>().prop_map(Value::Boolean),
        any::<char>().prop_map(Value::Character),
        prop::collection::vec(any::<char>(), 0..6)
            .prop_map(|letters| Value::Text(String::from_iter(letters))),
    ];
    leaf.prop_recursive(3, 20, 4, |item| {
        let items = |least| prop::collection::vec(item.clone(), least..4);
        let entry = (any::<i64>(), item.clone())
            .prop_map(|(key, value)| map::entry_of(&[Value::Integer(key.into()), value]));
        prop_oneof![
            items(0).prop_map(Value::List),
            items(0).prop_map(set::set_of),
            prop::collection::vec(entry, 0..4).prop_map(set::set_of),
            items(2).prop_map(Value::tuple),
            (1..4u32, item.clone()).prop_map(|(case, held)| outcome::outcome_of(case, held)),
            Just(Value::NONE),
            any_nodes(),
        ]
    })
}

fn any_nodes() -> impl Strategy<Value = Value> {
    (any::<u64>(), any::<[bool; 4]>()).prop_map(
        |(seed, [is_tree, is_binary, is_full, has_pairs])| {
            let [number, text] =
                ["i32", "String"].map(|name| Type::spelled(Language::Rust, name, &[]).unwrap());
            let item = if has_pairs { Type::of_fields(vec![number, text]) } else { number };
            let form = Form {
                is_binary,
                is_full,
                may_be_empty: true,
                every_node_has_item: !is_full,
                size_at: None,
            };
            let kind = if is_tree { Type::tree(item, form) } else { Type::chain(item, true) };
            kind.random(&mut fastrand::Rng::with_seed(seed))
        },
    )
}

#[test]
fn java_s_spellings_are_read_too() {
    let read = Reader::whole_value("{1.0E10, -Infinity, null, \"\\u00e9\\u{9}\"}").unwrap();
    assert_eq!(read.to_string(), "{10000000000.0, -inf, null, \"é\\t\"}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_value_is_read_as_it_was_written(value in any_value()) {
        prop_assert_eq!(Reader::whole_value(&value.to_string()), Ok(value));
    }

    #[test]
    fn a_value_arrives_as_it_was_sent(value in any_value()) {
        let mut words = Vec::new();
        value.encode(&mut words);
        prop_assert_eq!(Value::decode(&mut Words::new(&words)), Some(value));
    }

    #[test]
    fn a_forged_answer_is_no_larger_than_its_words(
        words in prop::collection::vec(prop_oneof![0..17u32, Just(u32::MAX)], 0..30),
    ) {
        let value = Value::decode(&mut Words::new(&words));
        prop_assert!(value.is_none_or(|value| value.to_string().len() <= 400 * words.len()));
    }

    #[test]
    fn whatever_is_read_can_be_written_and_read_again(text in r#"([\[\]{}()"'\\u0-9a.,:* é-]|->|null|None|Some){0,12}"#) {
        if let Ok(value) = Reader::whole_value(&text) {
            prop_assert_eq!(Reader::whole_value(&value.to_string()), Ok(value));
        }
    }
}
